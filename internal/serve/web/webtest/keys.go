package webtest

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// keyEvent describes a key by its code, with any modifiers before it: "KeyA", "Space", "Control+Shift+KeyZ".
func keyEvent(name string, kind input.DispatchKeyEventType) input.DispatchKeyEventParams {
	parts := strings.Split(name, "+")
	code := parts[len(parts)-1]
	event := input.DispatchKeyEventParams{Type: kind, Code: code, Key: code}
	for _, modifier := range parts[:len(parts)-1] {
		event.Modifiers |= map[string]int64{"Alt": 1, "Control": 2, "Shift": 8}[modifier]
	}
	event.WindowsVirtualKeyCode = map[string]int64{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "Space": 32, "End": 35, "Home": 36,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46,
	}[code]
	switch letter := strings.TrimPrefix(strings.TrimPrefix(code, "Key"), "Digit"); {
	case len(letter) == 1:
		event.Key, event.Text = strings.ToLower(letter), strings.ToLower(letter)
		event.WindowsVirtualKeyCode = int64(letter[0])
	case code == "Space":
		event.Key, event.Text = " ", " "
	case code == "Enter":
		event.Text = "\r"
	}
	if kind == input.DispatchKeyEventTypeKeyUp || event.Modifiers&3 != 0 {
		event.Text = ""
	}
	return event
}

func (p *Page) key(name string, kind input.DispatchKeyEventType) {
	p.t.Helper()
	p.do("key "+name, func(ctx context.Context) error {
		if p.firefox != nil {
			return p.firefox.key(ctx, name, string(kind))
		}
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, keyEvent(name, kind))
		return err
	})
}

// KeyDown holds a key down. Keys are named by their codes: "KeyA", "ArrowLeft", "Control+KeyZ".
func (p *Page) KeyDown(name string) {
	p.t.Helper()
	p.key(name, input.DispatchKeyEventTypeKeyDown)
}

// KeyUp lets a key go.
func (p *Page) KeyUp(name string) {
	p.t.Helper()
	p.key(name, input.DispatchKeyEventTypeKeyUp)
}

// Press presses and lets go of each key in turn.
func (p *Page) Press(names ...string) {
	p.t.Helper()
	for _, name := range names {
		p.KeyDown(name)
		p.KeyUp(name)
	}
}

// Type clicks a field and types into it.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	run(p, "typing", chromedp.KeyEvent(text))
}

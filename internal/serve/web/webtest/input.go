package webtest

import (
	"context"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Point is a place in the window, in CSS pixels.
type Point struct{ X, Y float64 }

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

// Within gives a point of the first visible element that a selector finds, as parts of its width and
// height. It waits for one that is not disabled, and scrolls to it.
func (p *Page) Within(selector string, across, down float64) Point {
	p.t.Helper()
	find := fmt.Sprintf("[...document.querySelectorAll(%s)].find((node) => node.checkVisibility() && !node.disabled)",
		quote(selector))
	p.Wait(find)
	return Eval[Point](p, fmt.Sprintf(`{
		const node = %s;
		node.scrollIntoView({ block: "nearest" });
		const box = node.getBoundingClientRect();
		({ X: box.left + %v * box.width, Y: box.top + %v * box.height });
	}`, find, across, down))
}

// OnBoard gives the point of the board that a JavaScript expression names as {x, y} in the canvas's CSS
// pixels, such as a call of a method of `play.display.board`.
func (p *Page) OnBoard(expression string) Point {
	p.t.Helper()
	corner, at := p.Within(".board canvas", 0, 0), Eval[Point](p, expression)
	return Point{corner.X + at.X, corner.Y + at.Y}
}

// Click clicks the middle of an element, or on a phone taps it.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.ClickAt(p.Within(selector, 0.5, 0.5))
}

// ClickAt clicks a point, or on a phone taps it.
func (p *Page) ClickAt(at Point) {
	p.t.Helper()
	p.Drag(at)
}

// Drag presses at the first point, moves through the others and lets go.
func (p *Page) Drag(path ...Point) {
	p.t.Helper()
	p.Down(path[0])
	for _, at := range path[1:] {
		p.Slide(at)
	}
	p.Up(path[len(path)-1])
}

// Down presses the mouse's button, or on a phone a finger.
func (p *Page) Down(at Point) {
	p.t.Helper()
	if !p.isPhone() {
		p.Hover(at)
	}
	p.pointer(at, input.DispatchMouseEventTypeMousePressed, input.DispatchTouchEventTypeTouchStart)
}

// Slide moves what [Page.Down] pressed.
func (p *Page) Slide(at Point) {
	p.t.Helper()
	p.pointer(at, input.DispatchMouseEventTypeMouseMoved, input.DispatchTouchEventTypeTouchMove)
}

// Up ends what [Page.Down] began.
func (p *Page) Up(at Point) {
	p.t.Helper()
	p.pointer(at, input.DispatchMouseEventTypeMouseReleased, input.DispatchTouchEventTypeTouchEnd)
}

// Hover moves the mouse with no button pressed.
func (p *Page) Hover(at Point) {
	p.t.Helper()
	if p.firefox != nil {
		p.Slide(at)
		return
	}
	run(p, "moving the mouse", chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y))
}

func (p *Page) pointer(at Point, mouse input.DispatchMouseEventType, touch input.DispatchTouchEventType) {
	p.t.Helper()
	p.do(fmt.Sprint("pointer at ", at), func(ctx context.Context) (err error) {
		if p.firefox != nil {
			then := map[input.DispatchMouseEventType][]string{"mousePressed": {"pointerDown"}, "mouseReleased": {"pointerUp"}}
			return p.firefox.mouse(ctx, at, then[mouse]...)
		}
		if !p.isPhone() {
			event := input.DispatchMouseEventParams{
				Type: mouse, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1,
			}
			_, err = chromedp.Call(ctx, input.DispatchMouseEvent, event)
			return err
		}
		event := input.DispatchTouchEventParams{Type: touch, TouchPoints: []*input.TouchPoint{}}
		if touch != input.DispatchTouchEventTypeTouchEnd {
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y})
		}
		_, err = chromedp.Call(ctx, input.DispatchTouchEvent, event)
		return err
	})
}

// Drop drags a file from outside the browser on to the page.
func (p *Page) Drop(path string) {
	p.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		p.do("dropping "+path, func(ctx context.Context) error {
			event := input.DispatchDragEventParams{Type: kind, X: 200, Y: 200, Data: data}
			_, err := chromedp.Call(ctx, input.DispatchDragEvent, event)
			return err
		})
	}
}

// Choose gives a file to a file input.
func (p *Page) Choose(selector, path string) {
	p.t.Helper()
	run(p, "choosing "+path, chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

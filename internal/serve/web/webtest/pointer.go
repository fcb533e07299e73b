package webtest

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

//go:embed presses.js
var presses string

// fingerRest is how long a finger that has slid stays still before it lifts. Under 80 ms Chromium sees a fling, and
// takes the next tap as only stopping it.
const fingerRest = 100 * time.Millisecond

// Point is a place in the window, in CSS pixels.
type Point struct{ X, Y float64 }

// Within gives a point of the first visible element that a selector finds, as parts of its width and
// height. It waits for one that is not disabled, and scrolls to it.
func (p *Page) Within(selector string, across, down float64) Point {
	p.t.Helper()
	p.Wait(fmt.Sprintf("presses.found = presses.find(%s, %v, %v)", quote(selector), across, down))
	return Eval[Point](p, "presses.found")
}

// OnBoard gives the point of the board that a JavaScript expression names as {x, y} in the canvas's CSS
// pixels, such as a call of a method of `play.display.board`.
func (p *Page) OnBoard(expression string) Point {
	p.t.Helper()
	corner, at := p.Within(".board canvas", 0, 0), Eval[Point](p, expression)
	return Point{corner.X + at.X, corner.Y + at.Y}
}

// Click clicks the middle of an element, or on a phone taps it. If the element moves, is covered or is drawn anew
// just then, the click does nothing and is made again. To test that a control keeps still, use [Page.ClickAt].
func (p *Page) Click(selector string) {
	p.t.Helper()
	for began := time.Now(); time.Since(began) < waitLimit; {
		at := p.Within(selector, 0.5, 0.5)
		Eval[string](p, "presses.aim = "+quote(selector))
		p.ClickAt(at)
		// A click that leaves the page leaves nobody to answer.
		if missed, _ := ask[bool](p, "presses.missed"); !missed {
			return
		}
	}
	p.t.Fatalf("for %v, every click missed %s", waitLimit, selector)
}

func (p *Page) logPresses() {
	if log, _ := ask[string](p, `presses.log.slice(-9).join("\n")`); log != "" {
		p.t.Logf("the page's last presses:\n%s", log)
	}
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
	p.slid = time.Now()
}

// Up ends what [Page.Down] began.
func (p *Page) Up(at Point) {
	p.t.Helper()
	if p.isPhone() {
		time.Sleep(time.Until(p.slid.Add(fingerRest)))
	}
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

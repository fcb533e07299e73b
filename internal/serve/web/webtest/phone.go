package webtest

import (
	_ "embed"
	"fmt"

	"github.com/chromedp/chromedp"
)

// screen is a size of window.
type screen string

const (
	desktop  screen = "desktop"
	upright  screen = "phone"
	sideways screen = "sideways"
)

//go:embed misfits.js
var misfits string

// Phone turns the tab into an upright phone's, with a touch screen.
func (p *Page) Phone() {
	p.t.Helper()
	p.screen = upright
	p.resize(upright)
}

// Sideways is [Page.Phone], on its side.
func (p *Page) Sideways() {
	p.t.Helper()
	p.screen = sideways
	p.resize(sideways)
}

func (p *Page) isPhone() bool { return p.screen == upright || p.screen == sideways }

func (p *Page) resize(to screen) {
	p.t.Helper()
	switch to {
	case upright:
		p.holdPhone(p.PhoneWidth, 740)
	case sideways:
		p.holdPhone(740, 360)
	default:
		run(p, "resizing", chromedp.EmulateViewport(1280, 800))
		p.settle()
	}
}

// holdPhone takes the size that a browser's bars leave, in CSS pixels.
func (p *Page) holdPhone(width, height int64) {
	p.t.Helper()
	run(p, "resizing", chromedp.EmulateViewport(width, height,
		chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.settle()
}

// settle lets the page lay itself out and draw.
func (p *Page) settle() {
	p.t.Helper()
	Eval[bool](p, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

// FitsPhone fails the test if, on a small phone upright or sideways, the page is too wide, or a control is cut off or
// covers the board. In Firefox it does nothing.
func (p *Page) FitsPhone() {
	p.t.Helper()
	if p.firefox != nil {
		return
	}
	for _, size := range [][2]int64{{p.PhoneWidth, 740}, {min(p.PhoneWidth, 360), 640}, {667, 340}} {
		p.holdPhone(size[0], size[1])
		for _, fault := range Eval[[]string](p, fmt.Sprintf("%s(%d)", misfits, size[0])) {
			p.t.Errorf("at %d × %d, %s", size[0], size[1], fault)
		}
	}
	p.resize(p.screen)
}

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
	size := chromedp.EmulateViewport(1280, 800)
	if to != desktop {
		width, height := p.PhoneWidth, int64(740)
		if to == sideways {
			width, height = height, width-30 // less the browser's bar
		}
		size = chromedp.EmulateViewport(width, height,
			chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	run(p, "resizing", size)
	p.settle()
}

// settle lets the page lay itself out and draw.
func (p *Page) settle() {
	p.t.Helper()
	Eval[bool](p, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

// FitsPhone fails the test if, on a phone upright or sideways, the page is too wide, or a control is cut off or covers
// the board. In Firefox it does nothing.
func (p *Page) FitsPhone() {
	p.t.Helper()
	if p.firefox != nil {
		return
	}
	for held, width := range map[screen]int64{upright: p.PhoneWidth, sideways: 740} {
		p.resize(held)
		for _, fault := range Eval[[]string](p, fmt.Sprintf("%s(%d)", misfits, width)) {
			p.t.Errorf("%s: %s", held, fault)
		}
	}
	p.resize(p.screen)
}

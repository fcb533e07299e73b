package webtest

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/playfield/playfield/internal/base/testenv"
)

// firefox is one tab of a Firefox of its own, driven by WebDriver BiDi.
type firefox struct {
	t      testing.TB
	conn   *websocket.Conn
	tab    string
	lastID int
}

type object = map[string]any

// OpenInFirefox is [Server.Open] in Firefox, where a page has keys, a mouse and scripts, and no more.
func (s *Server) OpenInFirefox(t testing.TB, path string) *Page {
	t.Helper()
	f := &firefox{t: t}
	p := &Page{Server: s, t: t, ctx: t.Context(), opened: time.Now(), firefox: f}
	address := startFirefox(t)
	p.do("connecting to Firefox", func(ctx context.Context) (err error) {
		f.conn, _, err = websocket.Dial(ctx, address+"/session", nil) //nolint:bodyclose // the library closes it
		if err != nil {
			return err
		}
		t.Cleanup(func() { _ = f.conn.CloseNow() })
		f.conn.SetReadLimit(-1)
		var made struct{ Context string }
		err = errors.Join(
			f.call(ctx, "session.new", object{"capabilities": object{}}, nil),
			f.call(ctx, "session.subscribe", object{"events": []string{"log.entryAdded"}}, nil),
			f.call(ctx, "script.addPreloadScript", object{"functionDeclaration": s.preload()}, nil),
			f.call(ctx, "browsingContext.create", object{"type": "tab"}, &made))
		f.tab = made.Context
		size := object{"context": f.tab, "viewport": object{"width": 1280, "height": 800}}
		return errors.Join(err, f.call(ctx, "browsingContext.setViewport", size, nil))
	})
	p.Go(path)
	return p
}

// startFirefox gives the address that it listens on.
func startFirefox(t testing.TB) string {
	t.Helper()
	program := findProgram(os.Getenv("PLAYFIELD_FIREFOX"), "firefox-esr", "firefox")
	if program == "" {
		testenv.Missing(t, "firefox on PATH, or named in PLAYFIELD_FIREFOX")
	}
	profile, err := os.MkdirTemp("", "playfield-firefox") //nolint:usetesting // its children may write for a moment more
	if err == nil {
		t.Cleanup(func() { _ = os.RemoveAll(profile) })
		err = os.WriteFile(filepath.Join(profile, "user.js"),
			[]byte(`user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);`), 0o600)
	}
	cmd := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	stderr, pipeErr := cmd.StderrPipe()
	if err := errors.Join(err, pipeErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	defer time.AfterFunc(waitLimit, func() { _ = stderr.Close() }).Stop()
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return address
		}
	}
	t.Fatalf("%s did not start", program)
	return ""
}

// cutShort is what Firefox logs when a page is left while its service worker is still sending it a file. A fault of the
// worker's own names the file.
const cutShort = "Failed to load ‘’. A ServiceWorker intercepted the request and encountered an unexpected error."

// call sends a command, and waits for its result. What the page logs meanwhile fails the test, as in Chromium.
func (f *firefox) call(ctx context.Context, method string, params object, result any) error {
	f.lastID++
	err := wsjson.Write(ctx, f.conn, object{"id": f.lastID, "method": method, "params": params})
	for err == nil {
		var heard struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Level, Text string }
		}
		err = wsjson.Read(ctx, f.conn, &heard)
		switch {
		case heard.Params.Text == cutShort:
		case heard.Params.Level == "error", heard.Params.Level == "warn":
			f.t.Errorf("console %s: %s", heard.Params.Level, heard.Params.Text)
		case heard.ID != f.lastID:
		case heard.Error != "":
			return fmt.Errorf("%s: %s: %s", method, heard.Error, heard.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(heard.Result, result)
		}
	}
	return err
}

// evaluate reads the value of a script into out, by way of JSON.
func (f *firefox) evaluate(ctx context.Context, script string, out any) error {
	var answer struct {
		Result           json.RawMessage
		ExceptionDetails *struct{ Text string }
	}
	target := object{"context": f.tab}
	err := f.call(ctx, "script.evaluate",
		object{"expression": script, "target": target, "awaitPromise": true, "resultOwnership": "root"}, &answer)
	if err != nil {
		return err
	} else if answer.ExceptionDetails != nil {
		return errors.New(answer.ExceptionDetails.Text)
	}
	var text struct{ Result struct{ Value string } }
	err = f.call(ctx, "script.callFunction", object{
		"functionDeclaration": "(value) => JSON.stringify(value ?? null)", "arguments": []any{answer.Result},
		"target": target, "awaitPromise": false,
	}, &text)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.Result.Value), out)
}

// perform has the keyboard ("key") or the mouse ("pointer") do some things.
func (f *firefox) perform(ctx context.Context, device string, actions ...object) error {
	source := object{"type": device, "id": device, "actions": actions}
	return f.call(ctx, "input.performActions", object{"context": f.tab, "actions": []object{source}}, nil)
}

// key takes a name as [Page.KeyDown] does, and "keyDown" or "keyUp".
func (f *firefox) key(ctx context.Context, name, kind string) error {
	special := map[string]string{
		"Backspace": "\uE003", "Tab": "\uE004", "Enter": "\uE006", "Shift": "\uE008", "Control": "\uE009",
		"Escape": "\uE00C", "Space": " ", "End": "\uE010", "Home": "\uE011", "ArrowLeft": "\uE012",
		"ArrowUp": "\uE013", "ArrowRight": "\uE014", "ArrowDown": "\uE015", "Delete": "\uE017",
	}
	var actions []object
	for code := range strings.SplitSeq(name, "+") {
		value, ok := special[code]
		if !ok {
			value = strings.ToLower(code[len(code)-1:])
		}
		actions = append(actions, object{"type": kind, "value": value})
	}
	return f.perform(ctx, "key", actions...)
}

// mouse moves to a point, and then does any of "pointerDown" and "pointerUp".
func (f *firefox) mouse(ctx context.Context, at Point, kinds ...string) error {
	actions := []object{{"type": "pointerMove", "x": int(at.X + 0.5), "y": int(at.Y + 0.5)}}
	for _, kind := range kinds {
		actions = append(actions, object{"type": kind, "button": 0})
	}
	return f.perform(ctx, "pointer", actions...)
}

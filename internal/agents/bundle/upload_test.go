package bundle

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/base/testenv"
)

func TestAnUploadIsOneBotOrIsToldWhyNot(t *testing.T) {
	for _, test := range [][2]string{
		{bot, "python main.py [main.py]"},
		{zipOf("mine/bot.py", "import aid\n"+bot, "mine/aid.py", "", "__MACOSX/mine/bot.py", bot), "python bot.py [aid.py bot.py]"},
		{zipOf("run", "exec node main.mjs", "main.mjs", ""), "run run [main.mjs run]"},
		{zipOf(), "it holds no .py file and no run file"},
		{zipOf("a/main.py", bot, "b/main.py", bot), `it holds 2 bots, such as "upload.zip/a/main.py"`},
		{zipOf("main.PY", bot, "main.py/x", ""), "both as a file and as a folder"},
		{zipOf("../main.py", bot), "no path inside"},
		{zipOf("inner.zip", "PK"), "upload.zip/inner.zip is left out: it is damaged"},
		{zipOf("main.py", bot, "zeros", strings.Repeat("0", maxUploadUnpacked)), "past the limit of 32 MiB"},
	} {
		e, b, err := ReadUpload([]byte(test[0]))
		if got := fmt.Sprint(e.Kind, " ", e.Source, " ", slices.Sorted(maps.Keys(b)), err); !strings.Contains(got, test[1]) {
			t.Errorf("got %s, want %s", got, test[1])
		}
	}
	if _, b, _ := ReadUpload([]byte(testenv.UTF16(bot))); string(b["main.py"].Data) != bot {
		t.Errorf("UTF-16 became %v", b)
	}
}

func TestWhatIsUploadedIsWhatATournamentWouldCopy(t *testing.T) {
	bundles := folderAmong(t, map[string]string{
		"best/main.py": bot, "best/data/table.txt": "1", "best/.git/config": "", "lone.py": "import aid\n" + bot, "aid.py": "",
		"rival.py": bot, "script/run": "true", "handed.zip": zipOf("main.py", bot), "notes.txt": "", "LOUD.PY": bot,
	})
	for path, wantName := range map[string]string{"best": "best", "lone.py": "lone", "script": "script", "handed.zip": "handed"} {
		name, upload, err := MakeUpload(path)
		if err != nil {
			t.Fatal(err)
		}
		sent, _, err := ReadUpload(upload)
		copied, _ := bundles.Gather([]string{"./" + path})
		if want := copied.Entries[0]; err != nil || name != wantName || sent.Bundle != want.Bundle || sent.Source != want.Source {
			t.Errorf("%s is %s, %+v: %v", path, name, sent, err)
		}
	}
	if _, upload, err := MakeUpload("LOUD.PY"); err != nil || string(upload) != bot {
		t.Errorf("%q, %v", upload, err)
	}
	for _, path := range []string{"notes.txt", "greedy", "."} {
		if _, _, err := MakeUpload(path); err == nil {
			t.Errorf("%s is taken", path)
		}
	}
}

func TestOnlyTheBundlesThatAreWantedOrNewAreKept(t *testing.T) {
	bundles := folderAmong(t, nil)
	put := func(text string) string {
		hash, _ := bundles.Put(Bundle{"main.py": {Data: []byte(text)}})
		return hash
	}
	wanted, built, unwanted := put("a"), put("b"), put("c")
	if err := os.WriteFile(bundles.Dir(wanted)+builtSuffix, []byte(built), 0o666); err != nil {
		t.Fatal(err)
	}
	if removed, err := bundles.KeepOnly(nil, time.Now().Add(-time.Minute)); len(removed) > 0 || err != nil {
		t.Error(removed, err)
	}
	removed, err := bundles.KeepOnly([]string{wanted}, time.Now().Add(time.Minute))
	left, _ := os.ReadDir(bundles.dir)
	if !slices.Equal(removed, []string{unwanted}) || err != nil || len(left) != 5 || !bundles.Has(built) {
		t.Error(removed, err, left)
	}
}

package bundle

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
)

// gathered describes each entry, and then gives each note.
func gathered(t *testing.T, bundles Folder, bots ...string) string {
	t.Helper()
	g, err := bundles.Gather(bots)
	if err != nil {
		return "error: " + err.Error()
	}
	var lines []string
	for _, e := range g.Entries {
		lines = append(lines, describe(bundles, e.Entry))
	}
	return strings.Join(append(lines, g.Notes...), "\n")
}

// rawZip holds a bot, and then empty files under headers that are taken on trust.
func rawZip(headers ...zip.FileHeader) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	file, _ := archive.Create("main.py")
	_, _ = file.Write([]byte(bot))
	for _, header := range headers {
		_, _ = archive.CreateRaw(&header)
	}
	_ = archive.Close()
	return out.String()
}

func withUnicodePath(local, name string) zip.FileHeader {
	extra := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len(name)), 0, 1}, crc32.ChecksumIEEE([]byte(local)))
	return zip.FileHeader{Name: local, Extra: append(extra, name...)}
}

const policy = "def policy(features, mask): return 0"

func TestARivalsPolicyIsNoHelperButANamedBotsIs(t *testing.T) {
	bundles := folderAmong(t, map[string]string{"class/a.py": "from b import policy", "class/b.py": policy})
	for typed, want := range map[string]string{"class": "a: a.py [a.py]\nb: b.py [b.py]", "class/a.py": "a: a.py [a.py b.py]"} {
		if got := gathered(t, bundles, typed); got != want {
			t.Errorf("%s: got\n%s", typed, got)
		}
	}
}

func TestOneStudentsZipIsOneEntry(t *testing.T) {
	for name, c := range map[string]struct{ zip, want string }{
		"a folder, from a Mac": {
			zipOf("My Bot/", "", "My Bot/src/main.py", bot, "My Bot/src/help.py", "",
				"__MACOSX/My Bot/src/main.py", bot, "My Bot/.DS_Store", ""),
			"ann: main.py [help.py main.py]",
		},
		"backslashes and code page 437": {
			zipOf(`bot\`, "", `bot\main.py`, bot, "bot\\lib\\caf\x82.py", ""),
			"ann: main.py [lib/café.py main.py]",
		},
		"accents apart":     {zipOf("main.py", bot, "cafe\u0301.py", ""), "ann: main.py [café.py main.py]"},
		"another code page": {rawZip(withUnicodePath("\xa1\xae\xe2.py", "бот.py")), "ann: main.py [main.py бот.py]"},
		"capitals":          {zipOf("Main.PY", bot, "w.json", "", "old.py", bot), "ann: Main.py [Main.py old.py w.json]"},
		"data, a trainer and tests": {
			zipOf("hw/mine.py", bot, "hw/data/w", "", "hw/train.py", "from mine import get_action", "hw/tests/test_a.py", bot),
			"ann: mine.py [data/w mine.py tests/test_a.py train.py]",
		},
		"an editor's main.py":   {zipOf("main.py", "print('hi')", "mine.py", bot), "ann: mine.py [main.py mine.py]"},
		"main.py passes it on":  {zipOf("main.py", "from a import *", "a.py", bot, "b.py", bot), "ann: main.py [a.py b.py main.py]"},
		"a bot built on a bot":  {zipOf("a.py", "import b\n"+bot, "b.py", bot), "ann: a.py [a.py b.py]"},
		"a method is no bot":    {zipOf("a.py", "class A:\n  def get_action(self, obs): ...", "b.py", bot), "ann: b.py [a.py b.py]"},
		"a virtual environment": {zipOf("mine.py", bot, "env/pyvenv.cfg", "", "env/bin/main.py", bot), "ann: mine.py [mine.py]"},
		"a huge one": {
			rawZip(zip.FileHeader{Name: "e/Lib/site-packages/torch.dll", UncompressedSize64: 1 << 32}),
			"ann: main.py [main.py]",
		},
		"UTF-16":             {zipOf("a.py", "", "b.py", testenv.UTF16(bot)), "ann: b.py [a.py b.py]"},
		"no get_action":      {zipOf("hw/a.py", "", "hw/main.py", "def getAction(obs"), "ann: main.py [a.py main.py]"},
		"zipped twice":       {zipOf("final.zip", zipOf("main.py", bot)), "ann: main.py [main.py]"},
		"a run file":         {zipOf("js/run", "node b.js", "js/b.js", "", "js/tool.py", bot), "ann: run [b.js run tool.py]"},
		"run starts main.py": {zipOf("run", "python3 main.py", "main.py", "input()"), "ann: run [main.py run]"},
		"run is a tool":      {zipOf("run", "", "main.py", bot), "ann: main.py [main.py run]"},
		"a policy": {
			zipOf("a.py", "policy = PPO()", "b.py", policy, "c.py", "class C:\n  def policy(features): ...", "w.npz", ""),
			"ann: b.py [a.py b.py c.py w.npz]",
		},
		"a policy on several lines": {zipOf("a.py", "", "b.py", "def policy(\r\n  features,"), "ann: b.py [a.py b.py]"},
		"a policy for each author": {
			zipOf("a/main.py", policy, "b/main.py", policy, "c/main.py", bot),
			"a: main.py [main.py]\nb: main.py [main.py]\nc: main.py [main.py]",
		},
		"a policy in a trainer": {
			zipOf("a.py", policy, "b.py", bot),
			"ann: b.py [a.py b.py]\nann.zip/b.py is the bot of its folder, since it alone there defines get_action",
		},
		"a file twice": {
			zipOf("main.py", "", "main.py", bot),
			"ann: main.py [main.py]\nann.zip holds main.py twice; the later one is used",
		},
		"two bots": {
			zipOf("a.py", bot, "b.py", bot, "c.py", ""),
			"a: a.py [a.py]\nb: b.py [b.py]\nann.zip/c.py is left out: it does not define get_action or policy(features, mask)\n" +
				"ann.zip holds 2 bots side by side, and each is an entry: a.py, b.py",
		},
	} {
		if got := gathered(t, folderAmong(t, map[string]string{"ann.zip": c.zip}), "ann.zip"); got != c.want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestAZipsNamesAreReadInTheCodePageThatIsGiven(t *testing.T) {
	for page, c := range map[string]struct{ zip, want string }{
		"shift_jis": {zipOf("\x95\x5c.py", bot, "\x83\x5c/w", ""), "ann: 表.py [ソ/w 表.py]"}, // each ends in a backslash's byte
		"GBK":       {zipOf("main.py", bot, "\xca\xfd\xbe\xdd.txt", "", "é", ""), "ann: main.py [main.py é 数据.txt]"},
		"cp866":     {zipOf("\xa1\xae\xe2.py", bot), "ann: бот.py [бот.py]"},
	} {
		bundles := folderAmong(t, map[string]string{"ann.zip": c.zip})
		err := bundles.ZipNames.Set(page)
		if got := gathered(t, bundles, "ann.zip"); got != c.want || err != nil {
			t.Errorf("%s: got %s, %v", page, got, err)
		}
	}
	if new(CodePage).Set("klingon") == nil || new(CodePage).Set("UTF-7") == nil {
		t.Error("a code page that cannot be read was taken")
	}
}

func TestAZipThatCannotBeTakenIsLeftOutWithTheReason(t *testing.T) {
	nested := zipOf("main.py", bot)
	for range maxZipDepth {
		nested = zipOf("z.zip", nested)
	}
	var deep []zip.FileHeader
	for i := range maxListed / 30 {
		deep = append(deep, zip.FileHeader{Name: fmt.Sprint(i, strings.Repeat("/a", 30))})
	}
	longComments := slices.Repeat([]zip.FileHeader{{Name: "w", Comment: strings.Repeat("c", 65000)}}, 520)
	for want, zipped := range map[string]string{
		"it is damaged, or is no zip":           "Rar!",
		"it holds no .py file":                  zipOf("essay.pdf", ""),
		`"../../escaped.py" is no path inside`:  zipOf("main.py", bot, "../../escaped.py", bot),
		`"/etc/x" is no path inside`:            zipOf("main.py", bot, "/etc/x", ""),
		`"a" both as a file and as a folder`:    zipOf("main.py", bot, "a", "", "a/b", ""),
		"w: it needs a password":                rawZip(zip.FileHeader{Name: "w", Flags: 1}),
		"w: it is packed by method 9":           rawZip(zip.FileHeader{Name: "w", Method: 9}),
		"w: unexpected EOF":                     rawZip(zip.FileHeader{Name: "w", UncompressedSize64: 5}),
		"past the limit of 64 MiB in 2000":      rawZip(zip.FileHeader{Name: "w", UncompressedSize64: 1 << 63}),
		"it unpacks past the limit of 512 MiB":  overlapping(),
		"past the limit of 4 zips":              nested,
		"past the limit of 32 names of 255":     zipOf(strings.Repeat("a/", maxPathParts)+"main.py", bot),
		"past the limit of 200000 files":        rawZip(deep...),
		"list of files is past the limit of 32": rawZip(longComments...),
	} {
		got := gathered(t, folderAmong(t, map[string]string{"ann.zip": zipped}), "ann.zip")
		if !strings.Contains(got, want) || !strings.Contains(got, "is left out") || strings.Contains(got, "\n") {
			t.Errorf("got %.300s, want %s", got, want)
		}
	}
}

// overlapping has files that each claim 60 MiB of the zip.
func overlapping() string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := range 10 {
		_, _ = archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i, ".py"), CompressedSize64: 60 << 20})
	}
	_ = archive.Close()
	return out.String()
}

func TestAClassIsGatheredAsItWasHandedIn(t *testing.T) {
	bundles := folderAmong(t, map[string]string{
		"class/one.py":                  "import os, tactics.deep as d\nfrom two import x\n" + bot,
		"class/two.py":                  "\ufefffrom kit import y\r\n" + bot,
		"class/tactics.py":              testenv.UTF16("import tables"),
		"class/tables.py":               "",
		"class/kit/y.py":                "",
		"class/eight/run":               "",
		"class/nosy.py":                 "open('notes.txt')\n" + bot,
		"class/notes.txt":               "",
		"class/typo.py":                 "def getaction(obs): ...",
		"class/three/main.py":           bot,
		"class/three/lib/weights.bin":   "1",
		"class/three/.git/config":       "",
		"class/three/__pycache__/a.pyc": "",
		"class/four/final v2/main.py":   bot,
		"class/Five e\u0301.ZIP":        zipOf("main.py", bot),
		"class/one.zip":                 zipOf("mine.py", bot),
		"class/six.rar":                 "",
		"class/last year/tournament.db": "",
		"class/last year/x/main.py":     bot,
		"moodle.zip": zipOf(
			"Ann Lee_101_assignsubmission_file_/bot.zip", zipOf("bot/main.py", bot),
			"Ann Lee_102_assignsubmission_file_/bot.zip", rawZip(zip.FileHeader{Name: "zeros", UncompressedSize64: 1 << 40}),
			"Ann Lee_103_assignsubmission_file_/bot.py", bot,
			"Bo_104_assignsubmission_file_/bot.7z", "",
			"Cy_105_assignsubmission_file_/bot.docx", ""),
		"secret.txt": "",
	})
	if err := errors.Join(os.Symlink("../../secret.txt", "class/three/link"), os.Symlink("three", "class/seven")); err != nil {
		t.Fatal(err)
	}
	const want = `Five é: main.py [main.py]
eight: run [run]
four: main.py [main.py]
nosy: nosy.py [nosy.py]
one: one.py [one.py tables.py tactics.py]
one-2: mine.py [mine.py]
three: main.py [lib/weights.bin main.py]
two: two.py [kit/y.py two.py]
typo: typo.py [typo.py]
greedy: greedy []
named: mine.py [mine.py]
Ann Lee: main.py [main.py]
Ann Lee-2: bot.py [bot.py]
class/nosy.py names notes.txt, which lies among other entries and is not copied; give the two a folder of their own
class/seven is left out: it is a link
class/six.rar is left out: only zips, folders and .py files are read
moodle.zip/Ann Lee_102_assignsubmission_file_/bot.zip is left out: with "zeros" it is past the limit of 64 MiB in 2000 files
moodle.zip/Bo_104_assignsubmission_file_/bot.7z is left out: only zips, folders and .py files are read
moodle.zip/Cy_105_assignsubmission_file_ is left out: it holds no .py file and no run file
another entry is called one, so class/one.zip/mine.py is one-2
another entry is called Ann Lee, so moodle.zip/Ann Lee_103_assignsubmission_file_/bot.py is Ann Lee-2`
	for range 2 { // the second time, the bundles lie among the entries
		if got := gathered(t, bundles, "class", "greedy", "named=class/one.zip", "moodle.zip"); got != want {
			t.Errorf("got:\n%s", got)
		}
	}
	for _, mistyped := range []string{"nowhere", "nowhere.zip"} {
		if got := gathered(t, bundles, mistyped); !strings.HasPrefix(got, "error: ") || !strings.Contains(got, mistyped) {
			t.Errorf("got %s", got)
		}
	}
}

// FuzzZip takes any bytes for a zip, and also builds a sound one from lines of names and contents.
func FuzzZip(f *testing.F) {
	f.Add([]byte(zipOf("a/main.py", bot, "b.zip", zipOf(`c\d.py`, "import e\n"+bot, "c/e.py", ""))))
	f.Add([]byte(rawZip(withUnicodePath("\x82", "é"))))
	f.Add([]byte("a/b.py\nget_action=1\na/c/d.py\nimport b\ne\\Main.py\nfrom f import *\ne/pyvenv.cfg\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		lines := strings.Split(string(data), "\n")
		for _, zipped := range []string{string(data), zipOf(lines[:len(lines)&^1]...)} {
			bundles := folderAmong(t, map[string]string{"in.zip": zipped})
			g, err := bundles.Gather([]string{"in.zip"})
			if err != nil || len(g.Entries)+len(g.Notes) == 0 {
				t.Fatalf("it stopped the contest, or went missing without a word: %v", err)
			}
			for _, e := range g.Entries {
				if info, err := os.Lstat(bundles.Dir(e.Bundle) + "/" + e.Source); err != nil || !info.Mode().IsRegular() || e.Name == "" {
					t.Errorf("%q has no file %q: %v", e.Name, e.Source, err)
				}
			}
			if e, _, err := ReadUpload([]byte(zipped)); IsZip([]byte(zipped)) && err == nil && e.Bundle != g.Entries[0].Bundle {
				t.Errorf("as an upload it is %+v, and in a tournament %+v", e, g.Entries)
			}
			if written, _ := os.ReadDir("."); len(written) > 2 {
				t.Errorf("it wrote %v", written)
			}
		}
	})
}

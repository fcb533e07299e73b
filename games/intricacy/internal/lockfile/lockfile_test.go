package lockfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

var framed = locktest.Framed

func TestPublishedLocksLoadAndAreWrittenBackAsTheyWere(t *testing.T) {
	paths, _ := filepath.Glob(locktest.Shared(t, "locks") + "/*/*.lock")
	if len(paths) != 33 {
		t.Errorf("found %d locks, want 33", len(paths))
	}
	for _, path := range paths {
		text := locktest.Text(t, path)
		if l := locktest.Read(t, text); lockfile.Picture(l, l.Start) != text {
			t.Errorf("%s is written as\n%s", path, lockfile.Picture(l, l.Start))
		}
	}
}

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	_, clean, _ := strings.Cut(locktest.BuiltIn(t, "hold"), "bolt.\n")
	want, err := lockfile.Read(clean)
	if err != nil || len(want.Solution) == 0 {
		t.Fatalf("the clean file gives %v, %v", want, err)
	}
	tabPerPair := func(spaces string) string { return strings.Repeat("\t", len(spaces)/2) }
	each := func(pattern, with string) string {
		return regexp.MustCompile("(?m)"+pattern).ReplaceAllString(clean, with)
	}
	for name, text := range map[string]string{
		"CRLF":                        each("\n", "\r\n"),
		"CR":                          each("\n", "\r"),
		"CR as an empty column":       each("# #", "#\r#"),
		"byte-order mark":             "\ufeff" + clean,
		"trailing blanks":             each("$", " \t "),
		"stripped lines":              each(" +$", ""),
		"stripped text":               strings.TrimSpace(clean),
		"blank lines round it":        "\n \n" + each("Solution:", "\nSolution:\n") + "\n\n",
		"double spacing":              each("\n", "\n\n"),
		"odd indent":                  each("^", "   "),
		"tab indent":                  each("^", "\t"),
		"tabs for eight spaces":       regexp.MustCompile(`(?m)^ {8}`).ReplaceAllString(each("^", "    "), "\t"),
		"tabs for four spaces":        each("^    ", "\t"),
		"tabs for two spaces":         regexp.MustCompile(`(?m)^( {2})+`).ReplaceAllStringFunc(clean, tabPerPair),
		"no-break spaces":             each(" ", "\u00a0"),
		"title":                       "My first lock\n" + clean,
		"title and a blank line":      "Verrou n° 1: à l'essai\n\n" + clean,
		"title in picture characters": "# COS\n-----\n" + clean,
		"title like a row":            "Title: # # # #\n" + clean,
		"title of one character":      "7\n" + clean,
		"title, CRLF and a mark":      "\ufeffO\r\n\r\n" + each("\n", "\r\n"),
	} {
		got, err := lockfile.Read(text)
		if err != nil || !reflect.DeepEqual(got.Lock, want.Lock) || !slices.Equal(got.Solution, want.Solution) || got.Warnings != nil {
			t.Errorf("%s: reads differently: %v", name, err)
		}
	}
}

// empty draws an empty frame of any size.
func empty(size int) string {
	rows := make([]string, 2*size+1)
	for _, c := range lock.FrameCells(size) {
		row := &rows[size-c.Y]
		*row += fmt.Sprintf("%*s", 2*c.X+c.Y+2*size+4-len(*row), "#")
	}
	return strings.Join(rows, "\n")
}

// crowded draws the largest frame with a character on each cell of its body.
func crowded(char func(hex.Cell) byte) string {
	const size = lock.MaxSize
	rows := bytes.Split([]byte(empty(size)), []byte("\n"))
	for _, c := range lock.Inside(size) {
		if c.Radius() < size {
			rows[size-c.Y][2*c.X+c.Y+2*size+3] = char(c)
		}
	}
	return string(bytes.Join(rows, []byte("\n")))
}

// gapLines declares n different gaps inside the largest frame.
func gapLines(n int) (lines []string) {
	for _, from := range lock.Inside(lock.MaxSize) {
		for to := from.Go(hex.E, 2); max(from.Radius(), to.Radius()) < lock.MaxSize; to = to.Go(hex.E, 1) {
			lines = append(lines, fmt.Sprintf("Gap: %v %v\n", from, to))
		}
	}
	return lines[:n]
}

// fullest has a block on every cell, in three letters.
func fullest() string { return crowded(func(c hex.Cell) byte { return "%&~"[(c.X-c.Y+99)%3] }) }

func TestTheFullestLockLoadsAndIsWrittenBack(t *testing.T) {
	l := locktest.Read(t, fullest())
	if back := locktest.Read(t, lockfile.Picture(l, l.Start)); len(l.Pieces) != 721+3 || !reflect.DeepEqual(back, l) {
		t.Errorf("it has %d pieces, or reads back as another lock", len(l.Pieces))
	}
}

// BenchmarkLargest reads and writes the files that cost the most.
func BenchmarkLargest(b *testing.B) {
	for name, text := range map[string]string{
		"blocks": fullest(),
		"gaps":   "With: gaps\n" + strings.Repeat(strings.Join(gapLines(1000), ""), 15) + crowded(func(hex.Cell) byte { return '%' }),
		"springs": crowded(func(c hex.Cell) byte {
			if c.X&1 != 0 && c.Go(hex.E, 1).Radius() < lock.MaxSize {
				return 'S'
			}
			return "%&~"[(c.X-c.Y+99)%3]
		}),
		"refused": strings.Repeat("\t#", lockfile.MaxBytes/2),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if f, err := lockfile.Read(text); err == nil {
					_ = f.String()
				} else if name != "refused" {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestEverySizeLoads(t *testing.T) {
	for size := lock.MinSize; size <= lock.MaxSize; size++ {
		if l := locktest.Read(t, empty(size)); l.Size != size {
			t.Errorf("size %d is read as %d", size, l.Size)
		}
	}
}

func TestFaultsHaveALineAColumnAndAReason(t *testing.T) {
	plain := framed("")
	for _, c := range []struct{ text, want string }{
		{"", "line 1, column 1: there is no picture"},
		{"hello\n", "line 1, column 1: found 'h'"},
		{framed("A title", "", " é"), "line 4, column 10: found 'é'"},
		{strings.Replace(plain, `" " " "`, `" X " "`, 1), "line 1, column 10: found 'X'"},
		{strings.Replace(plain, `"    `, `"  O `, 1), "line 2, column 10: 'O' falls between two cells"},
		{strings.Replace(plain, `" " " "`, `"   " "`, 1), "line 1, column 10: the frame is broken"},
		{framed("", `"`), `line 2, column 9: this " joins the frame`},
		{framed("", "", " -"), "line 3, column 10: this arm, -, needs a pivot or the hook one cell to its W"},
		{strings.Replace(plain, "\" \" \" \"\n", "\" \" \" \" S\n", 1), "line 1, column 20: this spring runs E and meets nothing"},
		{framed("", "", "OSS#"), "line 3, column 10: this spring is rooted on a ball"},
		{framed("", "", "SSO"), "line 3, column 8: this spring ends on a ball"},
		{framed("", "", "#S#", " ##"), "line 3, column 10: this spring joins a block to itself"},
		{framed("", "", "#SS%", "#CCC%"), "this spring is part of a loop"},
		{framed("", "", "s#"), "line 3, column 8: this spring has length 1, and its natural length of 0 allows 0 to 0"},
		{framed("", "", "$$#"), "line 3, column 12: the lock is not at rest"},
		{framed("", "", "", "  %", "SSS#", "  7", " %"), "line 5, column 10: this cell is used twice"},
		{framed("", "", "#_#"), `line 3, column 10: found '_', which needs the line "With: gaps"`},
		{framed("", "", "|=#|"), `line 3, column 8: found '|', which needs the line "With: tracks"`},
		{framed("With: magnets"), `line 1, column 1: found "magnets" in a With line`},
		{framed("With: gaps", "", "#_%"), "line 4, column 10: this gap joins nothing"},
		{framed("With: gaps", " %", "#_#", " %"), "line 4, column 10: this gap could join either of two letters"},
		{framed("With: gaps\nGap: 0,0 1,1"), "line 2, column 1: a Gap line names two cells on a straight line"},
		{framed("With: gaps\nGap: 0,0 2,0"), "line 2, column 1: the cells 0,0 and 2,0 of this gap must be block cells"},
		{framed("With: tracks", "", "|=#="), "line 4, column 10: this rail is on no track"},
		{framed("With: tracks", "|=#|", "SS#"), "such a block must be unsprung"},
		{framed("", "", "%=#%", " %%%"), `line 3, column 10: found '=', which needs the line "With: tracks"`},
		{framed("With: tracks", "", "%=#&"), "line 4, column 10: this rail is on no track"},
		{framed("With: tracks", "", "%=#%"), "line 4, column 10: this rail is on no track"}, // two blocks of one letter
		{framed("With: tracks", "", "%=#|"), "line 4, column 10: this rail is on no track"},
		{framed("With: tracks", "", "%=%=%", " %%%%"), "line 4, column 10: this rail is on no track"},
		{framed("With: tracks", "", "  ###", " %#=%#", "  %%%"), "so either block could be the one that rides"},
		{framed("With: tracks", "", "", "", "   &SS%", " %=&% %", " %%%%%%"), "this track is part of a loop"},
		{plain + "drawn on a Tuesday\n", "line 12, column 1: found 'd' in words that are not above a picture"},
		{plain + "Solution:\nuul\nluu\n", `under one there may only be "Solution:" and one line of moves`},
		{strings.Replace(plain, `"    `, "\"\t O ", 1), "the file has tabs"},
		{"With: gaps\n" + strings.Join(gapLines(1001), "") + crowded(func(hex.Cell) byte { return '%' }), "has 1001 gaps, and the limit is 1000"},
		{"\xff\xfe#\x00", "found UTF-16"},
		{empty(3), "sizes run from 4 to 16"},
		{empty(17), "sizes run from 4 to 16"},
		{empty(60), "sizes run from 4 to 16"},
		{strings.Repeat("# ", lockfile.MaxBytes), "larger than the limit of 256 KiB"},
	} {
		if _, err := lockfile.Read(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q, for\n%.900s", err, c.want, c.text)
		}
	}
}

func TestWhatIsPassedOverIsWarnedOf(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{framed("") + "Solution:\nlu?\n", "line 13, column 3: the solution is ignored"},
		{framed("") + "Solution: lu\n", "line 12, column 1: the solution is ignored"},
		{framed("Rules: rolling"), "line 1, column 1: this line turns on no rule"},
		{framed("", "", " S"), "line 3, column 10: this S is ignored: it is of a spring that runs E, and has no root to its W"},
		{framed("", "", "SS*"), "line 3, column 12: this tool is ignored"},
	} {
		f, err := lockfile.Read(c.text)
		if err != nil || len(f.Warnings) != 1 || !strings.Contains(f.Warnings[0].Error(), c.want) ||
			f.String() != lockfile.Picture(locktest.Read(t, framed("")), f.Lock.Start) {
			t.Errorf("got %+v, %v; want an empty lock and the warning %q", f, err, c.want)
		}
	}
}

func TestAHeaderKeepsItsWordsAndLosesItsControls(t *testing.T) {
	const title = "قفل\u200cها 👨\u200d🔧 <b>=1"
	f, err := lockfile.Read(framed("Advise: wait\nTitle: \x1b" + title + "\u202e"))
	const want = `line 1, column 1: this line is ignored: found "Advise"`
	if err != nil || f.Title != title || len(f.Warnings) != 1 || !strings.Contains(f.Warnings[0].Error(), want) {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestASpringsLengthComesFromAllTheCoilsBetweenItsEnds(t *testing.T) {
	l := locktest.Read(t, framed("", "", "S 5#", "", "   7"))
	if len(l.Springs) != 1 || l.Springs[0].Natural != 3 || l.Springs[0].Dir != hex.E {
		t.Errorf("got %+v, want one spring of natural length 3", l.Springs)
	}
}

func TestAPieceOutsideTheFrameLoads(t *testing.T) {
	if l := locktest.Read(t, "           O\n\n"+framed("")+"\n           O\n"); len(l.Start) != 4 {
		t.Errorf("%d pieces can move, want the tools and two balls", len(l.Start))
	}
}

// shape lists a state's pieces and springs without regard to their letters or their order.
func shape(l *lock.Lock, s lock.State) []string {
	var items []string
	for i := lock.Tools; i < len(l.Pieces); i++ {
		p := l.Placed(s, i)
		items = append(items, fmt.Sprint(p.Kind, p.Cells, p.Arms, p.Gaps))
	}
	for i := range l.Springs {
		items = append(items, fmt.Sprint(l.Strung(s, i)))
	}
	slices.Sort(items)
	return items
}

// Play brings blocks of one letter together, and covers gaps.
func TestAPictureReadsBackAsTheSameLockAfterAnyPlay(t *testing.T) {
	compared, declared, carried := 0, 0, 0
	for seed := range 300 {
		rng, extra := game.NewRand(uint64(seed), "round trip"), seed%2 == 1
		l := locktest.Jumble(&rng, 4+seed%5, lock.Extras{Tracks: extra, Gaps: extra})
		e := physics.New(l)
		for range 20 {
			e.Set(locktest.Scatter(&rng, l, e.State()))
			e.Tick(lock.Move(rng.IntN(int(lock.Moves))))
		}
		s := slices.Clone(e.State())
		copy(s, l.Start[:lock.Tools])
		if l.CheckState(s) != nil {
			continue
		}
		e.Set(s)
		settled := settles(e)
		if !settled {
			continue
		}
		s = e.State()
		text := lockfile.Picture(l, s)
		back := locktest.Read(t, text)
		if !slices.Equal(shape(l, s), shape(back, back.Start)) || lockfile.Picture(back, back.Start) != text {
			t.Fatalf("seed %d reads back differently:\n%s", seed, text)
		}
		compared, declared = compared+1, declared+min(1, strings.Count(text, "Gap:"))
		if slices.ContainsFunc(l.Springs, func(k lock.Spring) bool { return k.Rail && !l.Pieces[k.Root].Fixed }) {
			carried++
		}
	}
	if compared < 200 || declared == 0 || carried < 30 {
		t.Errorf("only %d locks were compared, %d with Gap lines and %d with moving tracks", compared, declared, carried)
	}
}

// settles waits for the lock to come to rest.
func settles(e *physics.Engine) bool {
	for range 50 {
		before := slices.Clone(e.State())
		e.Tick(lock.Wait)
		if slices.Equal(before, e.State()) {
			return true
		}
	}
	return false
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"hold", "cannon", "siding", "gap", "ratchet", "passenger"} {
		f.Add(locktest.BuiltIn(f, name))
	}
	f.Add(locktest.Sample(f)[0].Lock)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := lockfile.Read(text)
		if err != nil {
			if at, ok := errors.AsType[*lockfile.Error](err); !ok || at.Line < 1 || at.Column < 1 {
				t.Fatalf("%v has no place", err)
			}
			lockfile.ReadDraft(text) // which must not panic
			return
		}
		if d := lockfile.ReadDraft(file.String()); d == nil || d.Size != file.Lock.Size {
			t.Fatalf("the draft is %+v of\n%s", d, file)
		}
		back, err := lockfile.Read(file.String())
		if err != nil || back.String() != file.String() || !reflect.DeepEqual(back.Lock, file.Lock) {
			t.Fatalf("%v in reading back\n%s", err, file)
		}
		e := physics.New(file.Lock)
		for _, m := range file.Solution {
			e.Tick(m)
			if err := file.Lock.CheckState(e.State()); err != nil {
				t.Fatal(err)
			}
		}
	})
}

package codeclash

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
)

func TestArgumentsReadAsArgparseReadsThem(t *testing.T) {
	for line, want := range map[string]string{
		"a b":                           `[a b] 10 "" 0 contest`,
		"-r 3 -o out -s -5 a":           `[a] 3 "out" -5 contest`,
		"a -r3 -oout -s-5":              `[a] 3 "out" -5 contest`,
		"a -r=3 --output-dir=x=y -s=+7": `[a] 3 "x=y" 7 contest`,
		"a --rou 010 --o d --se=1_000":  `[a] 10 "d" 1000 contest`,
		"a --r 2 --s 4 --ru wide":       `[a] 2 "" 4 wide`,
		"-r 1 -r -2 -- -a -r":           `[-a -r] -2 "" 0 contest`,
		"a -s 1180591620717411303433":   `[a] 10 "" 1180591620717411303433 contest`,

		"":               "want 1 to 36 bots, found 0",
		"a -r 1 b":       `"b" is split from the other bots`,
		"a -r":           "--rounds needs a value",
		"a -o -r":        "--output-dir needs a value",
		"a -r 1.5":       `--rounds: found "1.5", want a whole number`,
		"a -s 0x10":      `--seed: found "0x10"`,
		"a -s 1__0":      `--seed: found "1__0"`,
		"a -j 0":         `--jobs: found "0"`,
		"a --rules tall": `--rules: found "tall", want contest or wide`,
		"a --sede 1":     `unknown flag "--sede" (did you mean "--seed"?)`,
		"a --strict=no":  "--strict takes no value",
		"a --=1":         "unknown flag",
		"a -=":           "unknown flag",

		strings.Repeat("a ", 37): "want 1 to 36 bots, found 37",
	} {
		a, err := ParseArgs(strings.Fields(line))
		got := fmt.Sprintf("%v %d %q %v %s", a.Bots, a.Rounds, a.OutputDir, a.Seed, a.Rules)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestABotIsNamedAfterItsFolderAsTyped(t *testing.T) {
	got := Args{Bots: []string{"bots//idle//main.py", "main.py", "./main.py", "/main.py", "a/../x.py", "dir/"}}.names()
	if want := []string{"idle", "player2", ".", "player4", "..", "dir"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNamesAreEscapedAsPythonDoes(t *testing.T) {
	got := new(sim).escaped("a\"\\\n\r\t\b\f\x01\x7f<>&/é😀\xff\ufffd").text
	if want := `a\"\\\n\r\t\b\f\u0001\u007f<>&/\u00e9\ud83d\ude00\udcff\ufffd`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRoundingIsOfTheExactValue(t *testing.T) {
	numbers, rng := []float64{0, math.Copysign(0, -1), -0.0004, 19, 0.0625, 0.1875, 31.9996}, game.NewRand(1, "halves")
	for range 20000 {
		half := (float64(rng.Between(-2000, 40000)) + 0.5) / 1000
		numbers = append(numbers, half, math.Nextafter(half, 99), math.Nextafter(half, -99), 32*rng.Float64())
	}
	for _, x := range numbers {
		want := strings.TrimSuffix(strings.TrimSuffix(strconv.FormatFloat(x, 'f', 3, 64), "0"), "0")
		if got := string(new(sim).rounded(x).text); got != want {
			t.Fatalf("%v: got %s, want %s", x, got, want)
		}
	}
}

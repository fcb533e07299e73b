//go:build linux

package cli

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// pastTheLimits are command lines on the files of [oversized], each with what its refusal must say.
var pastTheLimits = map[string]string{
	"play wispbind --actions huge.json":          "limit of 64 MiB",
	"play wispbind --actions /dev/zero":          "limit of 64 MiB",
	"play wispbind --actions wide.json":          "line 1: it is past the limit of 1 MiB",
	"play wispbind --actions deep.json":          "limit is 10000 lists",
	"play wispbind --set stages=@huge.json":      "limit of 2 MiB",
	"play wispbind --set stages=1001":            "from 0 to 1000",
	"play wispbind --seed 9007199254740992":      "from 0 to 9007199254740991",
	"play paintvolley --set players=37":          "from 1 to 36",
	"play wispbind --agent huge.py":              "limit of 64 MiB",
	"prompt wispbind --prompt huge.json":         "limit of 1 MiB",
	"prompt wispbind --prompt endless.txt":       "limit of 4 MiB",
	"verify huge.json":                           "limit of 128 MiB",
	"verify fields.json":                         "limit of 4 MiB beside the actions",
	"verify actions.json":                        "limit of 2000000 actions",
	"verify deep.json":                           "limit is 10000 lists",
	"view huge.json --no-browser":                "limit of",
	"publish hugeplan --out p":                   "limit of 8 MiB",
	"report hugeplan":                            "limit of 8 MiB",
	"eval --out o --manifest huge.json":          "limit of 8 MiB",
	"eval --out o --manifest agents.json":        "limit of 100",
	"eval --out o --agent best --seeds 0-100000": "limit of 100000",

	"eval --out o --agent best --secret-seeds 100001":                   "from 1 to 100000",
	"eval --out o --agent best --seeds 1-100000":                        "limit of 1000000",
	"eval --out o --agent best --history 1001":                          "from 0 to 1000",
	"tournament paintvolley --out o greedy bomb.zip":                    "limit of 64 MiB in 2000 files",
	"tournament paintvolley --out o greedy many.zip":                    "limit of 1000 entries",
	"tournament paintvolley --out o greedy files.zip":                   "limit of 64 MiB in 2000 files",
	"tournament paintvolley --out o best best --games-per-pair 100002":  "from 2 to 100000",
	"tournament paintvolley --out o twenty.zip --games-per-pair 100000": "limit of 1000000 games",
	"worker --db postgres:///none --jobs 65537":                         "from 1 to 65536",
	"arena invite --data arena --count 10001":                           "to 10000",
	"arena submit conveyor huge.py --url http://127.0.0.1:1":            "limit of 8 MiB",
	"arena key --data arena " + strings.Repeat("a", 41):                 "want 1 to 40",
	"arena remove --data arena " + strings.Repeat("a", 41):              "want 1 to 40",
	"paintvolley" + strings.Repeat(" bot.py", 37):                       "1 to 36 bots",
	"wispbind optimum --stages 1001":                                    "to 1000",
	"switchtail balance --games 1000001":                                "to 1000000",
	"bench --set paintvolley.players=37":                                "from 1 to 36",
	"conveyor generate --width 65":                                      "to 64",
	"conveyor generate --picture huge.json":                             "limit of",
	"conveyor generate --picture vast.png":                              "4096",
	"conveyor pack --out o --count 10000":                               "to 9999",
	"conveyor check huge.json":                                          "limit of",
	"conveyor check deep.json":                                          "limit is 10000 lists",
	"conveyor solve huge.json":                                          "limit of",
	"conveyor grade huge.json":                                          "limit of",
	"conveyor render huge.json --out o.png":                             "limit of",
	"conveyor replay huge.json":                                         "limit of",
	"intricacy generate --size 17":                                      "to 16",
	"intricacy new --size 17":                                           "to 16",
	"intricacy check huge.json":                                         "limit of",
	"intricacy show vast.lock":                                          "16",
	"intricacy solve huge.json":                                         "limit of",
	"intricacy trace /dev/zero":                                         "limit of",
}

// The caps on a refusal: KiB of memory, and seconds of processor time.
const underCaps = `ulimit -d 786432 && ulimit -t 20 && exec playfield "$@"`

func TestInputPastALimitIsRefusedByNameInLittleTimeAndMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("-short is for the race detector, which needs more memory than the cap")
	}
	t.Parallel()
	dir := oversized(t)
	for line, want := range pastTheLimits {
		cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", underCaps, "sh"}, strings.Fields(line)...)...)
		cmd.Dir = dir
		output, _ := cmd.CombinedOutput()
		status := statusBadInput
		if strings.HasPrefix(line, "intricacy check") {
			status = statusFailed // a lock that cannot be read fails its check
		}
		if cmd.ProcessState.ExitCode() != status || !strings.Contains(string(output), want) || len(output) > 1000 {
			t.Errorf("%.80s: %v, want status %d and %q:\n%.1000s", line, cmd.ProcessState, status, want, output)
		}
	}
}

func TestEveryCommandThatTakesInputIsTriedPastALimit(t *testing.T) {
	// The servers' limits are tested with their requests.
	exempt := []string{"games", "version", "completion", "list", "init", "serve", "mcp", "batch", "backup", "deadline", "export", "freeze"}
	root, tried := rootCommand(), map[*cobra.Command]bool{}
	for line := range pastTheLimits {
		cmd, _, _ := root.Find(strings.Fields(line))
		tried[cmd] = true
	}
	for queue := root.Commands(); len(queue) > 0; queue = queue[1:] {
		switch cmd := queue[0]; {
		case slices.Contains(exempt, cmd.Name()):
		case cmd.HasSubCommands():
			queue = slices.Concat(queue, cmd.Commands())
		case !tried[cmd]:
			t.Errorf("%s is not in pastTheLimits", cmd.CommandPath())
		}
	}
}

// oversized makes a folder of files that are each too much in one way.
func oversized(t *testing.T) string {
	const bot = "get_action = None\n"
	const head = `{"format":1,"game":"wispbind","version":1,"seed":0,"agents":[],"scores":[],"end":"ended","digest":"",`
	numbered := func(n int, name string) map[string]string {
		contents := map[string]string{}
		for i := range n {
			contents[fmt.Sprintf(name, i)] = bot
		}
		return contents
	}
	crowded := numbered(2000, "data/%d")
	crowded["main.py"] = bot
	header := []byte("IHDR\x00\x01\x00\x00\x00\x01\x00\x00\x08\x06\x00\x00\x00") // 65,536 pixels a side

	dir := t.TempDir()
	lay(t, dir, map[string]string{
		"huge.json": "", "huge.py": "", "hugeplan/manifest.json": "", "bot.py": bot, "arena/arena.db": "",
		"wide.json":    "[" + strings.Repeat("0,", 10<<20) + "0]",
		"deep.json":    strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000),
		"fields.json":  head + strings.Repeat(`"x":0,`, 2<<20) + `"actions":[]}`,
		"actions.json": head + `"actions":[` + strings.Repeat("0,", 2_000_000) + "0]}",
		"agents.json":  `{"format":1,"games":[{}],"seeds":[1],"agents":[` + strings.Repeat("{},", 1<<20) + "{}]}",
		"endless.txt":  "{{range 1000000000000}}{{$.Rules}}{{end}}",
		"bomb.zip":     zipped(map[string]string{"main.py": bot, "zeros": strings.Repeat("0", 64<<20)}),
		"many.zip":     zipped(numbered(1001, "%d.py")),
		"twenty.zip":   zipped(numbered(20, "%d.py")),
		"files.zip":    zipped(crowded),
		"vast.png":     "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(header))),
		"vast.lock":    strings.Repeat(strings.Repeat("# ", 50)+"\n"+strings.Repeat(" #", 50)+"\n", 25),
	})
	for _, name := range []string{"huge.json", "huge.py", "hugeplan/manifest.json"} {
		if err := os.Truncate(filepath.Join(dir, name), 4<<30); err != nil { // it takes no room
			t.Fatal(err)
		}
	}
	return dir
}

func zipped(contents map[string]string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, text := range contents {
		file, _ := archive.Create(name)
		_, _ = file.Write([]byte(text))
	}
	_ = archive.Close()
	return out.String()
}

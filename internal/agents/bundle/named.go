package bundle

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/agents/agent"
)

const maxNames = 2000 // that are looked for, of one file

var (
	quotedPattern = regexp.MustCompile(`"([^"\n]{1,255})"|'([^'\n]{1,255})'`)
	// blankPattern is a part of a name that the bot fills in, as in f"table{n}.txt" or "table%d.txt".
	blankPattern = regexp.MustCompile(`\{[^{}]*\}|%\d*[sd]`)
)

// addNames notes each quoted text of a line as a pattern for the first name in a path.
func (c *code) addNames(line []byte) {
	for _, found := range quotedPattern.FindAllSubmatch(line, -1) {
		text := string(found[1]) + string(found[2])
		if before, after, ok := strings.Cut(text, "/"); ok && (before == "" || blankPattern.FindString(before) == before) {
			text = after // it follows a folder, as in HERE + "/table.txt"
		}
		first, _, _ := strings.Cut(path.Clean(blankPattern.ReplaceAllString(text, "*")), "/")
		if len(c.names) < maxNames && !strings.ContainsAny(first[:min(1, len(first))], `*?[\`) {
			c.names = append(c.names, normalizeName(first))
		}
	}
}

// isData reports that an item is a folder, or a file of no kind that could be another author's entry.
func (it *item) isData() bool {
	return it.mode.IsDir() && !it.isGenerated() || it.mode.IsRegular() && !it.mayBeSubmission()
}

// namedData lists the data in a folder that a Python file names in quotes. A name that is only an extension, as in
// Path(__file__).with_suffix(".json"), stands for the file's own with that.
func (it *item) namedData(from *item) (found []*item) {
	for _, pattern := range it.python().names {
		if strings.HasPrefix(pattern, ".") {
			pattern = it.stem() + pattern
		}
		names := []string{pattern}
		if from.children[pattern] == nil && strings.Contains(pattern, "*") {
			names = slices.DeleteFunc(slices.Sorted(maps.Keys(from.children)), func(name string) bool {
				matched, _ := path.Match(pattern, name)
				return !matched
			})
		}
		for _, name := range names {
			if child := from.children[name]; child != nil && child.isData() {
				found = append(found, child)
			}
		}
	}
	return found
}

// walkCode visits a Python file, and those beside it that it imports.
func (it *item) walkCode(wanted func(*item) bool, visit func(file *item)) error {
	if _, err := it.parent.list(); err != nil {
		return err
	}
	visit(it)
	return it.walkImports(wanted, func(file *item, _ string) error {
		visit(file)
		return nil
	})
}

// StartsBeside reports that a Python bot which runs where it lies is to start in its own folder, as its copy would.
// That is so if it names data beside it, unless it also names a file that only our own folder has, and so counts
// on starting there.
func StartsBeside(spec agent.Spec) bool {
	beside, here := false, false
	if bot, err := fileOnDisk(spec.Source); err == nil { // a bot that cannot be read fails to load, which says why
		_ = bot.walkCode(func(*item) bool { return true }, func(file *item) {
			beside = beside || len(file.namedData(bot.parent)) > 0
			here = here || slices.ContainsFunc(file.python().names, func(name string) bool {
				return name != "" && exists(name) && !exists(filepath.Join(bot.parent.disk, name))
			})
		})
	}
	return beside && !here
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

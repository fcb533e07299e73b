package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/agents/agent"
)

// MaxEntries is the size of the largest contest.
const MaxEntries = 1000

var errTooMany = fmt.Errorf("past the limit of %d entries", MaxEntries)

// Submissions is the entries of a contest.
type Submissions struct {
	Entries []Submission `json:"entries"`
	// Notes name each thing that was left out or renamed, and why. One bad zip does not stop a contest.
	Notes []string `json:"notes,omitempty"`
}

// Submission is an entry, and the file that it was found in.
type Submission struct {
	Entry
	From string `json:"from"`
}

// Gather reads each BOT: an AGENT, a zip, or a folder of any of these. Names are made distinct.
func (f Folder) Gather(bots []string) (Submissions, error) {
	g := gatherer{bundles: f, put: f.Put}
	for _, text := range bots {
		if err := g.addArgument(text); err != nil {
			return Submissions{}, err
		}
	}
	taken := map[string]bool{}
	for i := range g.Entries {
		entry := &g.Entries[i]
		first := entry.Name
		for n := 2; taken[entry.Name]; n++ {
			entry.Name = fmt.Sprintf("%s-%d", first, n)
		}
		taken[entry.Name] = true
		if entry.Name != first {
			g.notef("another entry is called %s, so %s is %s", first, entry.From, entry.Name)
		}
	}
	return g.Submissions, nil
}

type gatherer struct {
	Submissions
	bundles Folder
	put     func(Bundle) (hash string, err error)
}

func (g *gatherer) notef(format string, args ...any) {
	g.Notes = append(g.Notes, fmt.Sprintf(format, args...))
}

func (g *gatherer) addEntry(entry Entry, from string) error {
	g.Entries = append(g.Entries, Submission{entry, from})
	if len(g.Entries) > MaxEntries {
		return fmt.Errorf("with %q the contest is %w", from, errTooMany)
	}
	return nil
}

// addArgument adds one BOT of the command line: an agent, or else a zip or a folder, perhaps as NAME=PATH.
func (g *gatherer) addArgument(text string) error {
	spec, specErr := agent.Parse(text)
	if specErr == nil {
		entry, err := copyAgent(spec, g.put)
		if err != nil {
			return err
		}
		return g.addEntry(entry, filepath.ToSlash(spec.Source))
	}
	name, place := "", text
	if _, err := os.Stat(place); err != nil && strings.Contains(text, "=") {
		name, place, _ = strings.Cut(text, "=")
	}
	typed, err := onDisk(place)
	switch {
	case err != nil && strings.EqualFold(filepath.Ext(place), ".zip"):
		return err
	case err != nil || !typed.mode.IsDir() && !typed.is(".zip"):
		return specErr
	}
	return g.addItem(typed, strings.ToValidUTF8(name, "?"))
}

// moodleSuffix follows a student's name in Moodle's download of all submissions.
var moodleSuffix = regexp.MustCompile(`_\d+_assignsubmission_file_?$`)

// addItem adds every bot in a file or folder, or notes why it has none. A lone bot takes the given name,
// or else that of the outermost zip or folder that holds only it, since that is what its author submitted.
func (g *gatherer) addItem(it *item, name string) error {
	entries, notes := len(g.Entries), len(g.Notes)
	class := it.parent == nil && it.mode.IsDir() // a folder on the command line holds a whole class's submissions
	var err error
	switch {
	case class:
		err = g.addEach(it, true)
	case it.mode.IsDir():
		err = g.addFolder(it)
	case it.is(".zip"):
		err = g.addZip(it)
	case it.is(".py"):
		err = g.addBot(it, false)
	default:
		err = errors.New("only zips, folders and .py files are read")
	}
	switch {
	case errors.Is(err, ErrStoring) || errors.Is(err, errTooMany):
		return err
	case err != nil:
		g.Entries, g.Notes = g.Entries[:entries], g.Notes[:notes]
		g.notef("%s is left out: %v", it.path(), err)
	case len(g.Entries) == entries+1 && (!class || name != ""):
		g.Entries[entries].Name = cmp.Or(name, moodleSuffix.ReplaceAllString(it.stem(), ""), it.name)
	case len(g.Entries) == entries && len(g.Notes) == notes:
		g.notef("%s is left out: it holds no .py file and no run file", it.path())
	}
	return nil
}

func (g *gatherer) addBot(bot *item, ownFolder bool) error {
	c := copier{bundle: Bundle{}}
	file, err := c.addBot(bot, ownFolder, (*item).isHelper)
	if err != nil {
		return err
	}
	hash, err := g.put(c.bundle)
	if err != nil {
		return err
	}
	spec := agent.Spec{Name: bot.stem(), Kind: agent.Python, Source: file}
	if !bot.is(".py") {
		spec.Kind = agent.Folder
	}
	data := bot.namedData(bot.parent)
	if i := slices.IndexFunc(data, func(it *item) bool { return it.mode.IsRegular() }); i >= 0 && !ownFolder {
		g.notef("%s names %s, which lies among other entries and is not copied; give the two a folder of their own",
			bot.path(), data[i].name)
	}
	return g.addEntry(Entry{Spec: spec, Bundle: hash}, bot.path())
}

func (g *gatherer) addZip(it *item) error {
	return it.openZip(g.bundles.ZipNames, func(top *item, duplicates []string) error {
		if len(duplicates) > 0 {
			g.notef("%s holds %s twice; the later one is used", it.path(), duplicates[0])
		}
		return g.addFolder(top)
	})
}

// addFolder treats a folder as one author's submission, unless it holds several bots side by side.
func (g *gatherer) addFolder(dir *item) error {
	children, err := dir.list()
	if err != nil {
		return err
	}
	if run := dir.runFile(); run != nil {
		return g.addBot(run, true)
	}
	if i := slices.IndexFunc(children, (*item).isMain); i >= 0 && children[i].isBot() {
		return g.addBot(children[i], true)
	}
	holders := slices.DeleteFunc(slices.Clone(children), func(child *item) bool { return !child.holdsBot() })
	parts := importedByAny(holders, dir)
	holders = slices.DeleteFunc(holders, func(child *item) bool { return parts[child] })
	if bot := soleGetAction(holders); bot != nil && len(holders) > 1 {
		g.notef("%s is the bot of its folder, since it alone there defines get_action", bot.path())
		holders = []*item{bot}
	}
	switch {
	case len(holders) > 1:
		return g.addEach(dir, false)
	case len(holders) == 1 && holders[0].is(".py"):
		return g.addBot(holders[0], true)
	case len(holders) == 1:
		return g.addItem(holders[0], "")
	}
	// No file is seen to be a bot. The likeliest is entered, so that its author is ranked and told why.
	var likeliest *item
	err = dir.walk("", func(file *item, _ string) error {
		if file.is(".py") && (likeliest == nil || file.isMain() && !likeliest.isMain()) {
			likeliest = file
		}
		return nil
	})
	if err != nil || likeliest == nil {
		return err
	}
	return g.addBot(likeliest, true)
}

// soleGetAction is the one file with get_action among files that otherwise have only a policy, as its trainer may.
func soleGetAction(holders []*item) *item {
	others := slices.DeleteFunc(slices.Clone(holders), func(it *item) bool { return it.is(".py") && !it.python().defines })
	if len(others) == 1 && others[0].is(".py") {
		return others[0]
	}
	return nil
}

// importedByAny marks each module or package in a folder that some importer other than itself imports.
func importedByAny(importers []*item, from *item) map[*item]bool {
	imported := map[*item]bool{}
	for _, importer := range importers {
		for _, module := range importer.imported(from) {
			imported[module] = imported[module] || module != importer
		}
	}
	return imported
}

// addEach treats each file and folder in dir as a different author's submission. A Python file that is
// not seen to be a bot counts as one only if class is set, which means that dir was named on the command line.
func (g *gatherer) addEach(dir *item, class bool) error {
	children, err := dir.list()
	if err != nil {
		return err
	}
	imported := importedByAny(children, dir)
	children = slices.DeleteFunc(children, func(child *item) bool {
		return !child.mayBeSubmission() || imported[child] && child.isHelper() || g.isOutput(child)
	})
	if len(children) > MaxEntries {
		return fmt.Errorf("%q holds %d submissions, %w", dir.path(), len(children), errTooMany)
	}
	var loose []string
	for _, child := range children {
		switch {
		case child.mode&fs.ModeSymlink != 0:
			g.notef("%s is left out: it is a link", child.path())
			continue
		case child.is(".py") && !class && !child.python().plays():
			g.notef("%s is left out: it does not define get_action or policy(features, mask)", child.path())
			continue
		case child.is(".py"):
			loose = append(loose, child.name)
		}
		if err := g.addItem(child, ""); err != nil {
			return err
		}
	}
	if !class && len(loose) > 1 {
		names := strings.Join(loose, ", ")
		g.notef("%s holds %d bots side by side, and each is an entry: %.200s", dir.path(), len(loose), names)
	}
	return nil
}

// mayBeSubmission includes links and formats that cannot be read, so that each gets a note and no author is
// dropped silently.
func (it *item) mayBeSubmission() bool {
	return it.mode.IsDir() || it.mode&fs.ModeSymlink != 0 ||
		it.is(".py", ".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".ipynb") || strings.HasSuffix(it.name, ".py.txt")
}

// isOutput reports that an item is the contest's output folder, which may lie among the entries.
func (g *gatherer) isOutput(it *item) bool {
	place, _ := filepath.Abs(it.disk)
	return it.disk != "" && place == filepath.Dir(g.bundles.dir)
}

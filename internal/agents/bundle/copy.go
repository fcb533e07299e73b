package bundle

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Copy stores the files of an agent that the user named, and gives an entry that refers to the copy.
func (f Folder) Copy(spec agent.Spec) (Entry, error) { return copyAgent(spec, f.Put) }

func copyAgent(spec agent.Spec, put func(Bundle) (string, error)) (Entry, error) {
	c := copier{bundle: Bundle{}}
	var err error
	switch spec.Kind {
	case agent.Python:
		var bot *item
		bot, err = fileOnDisk(spec.Source)
		if err == nil {
			spec.Source, err = c.addNamed(bot)
		}
	case agent.Folder:
		var run *item
		run, err = fileOnDisk(spec.Source)
		if err == nil {
			spec.Source, err = c.addBot(run, true, nil)
		}
	case agent.Command:
		spec.Source, err = c.addCommand(spec.Source)
	default:
		return Entry{Spec: spec}, nil
	}
	if err != nil {
		return Entry{}, fmt.Errorf("agent %s: %w", wire.Quote(spec.Name), err)
	}
	hash, err := put(c.bundle)
	return Entry{Spec: spec, Bundle: hash}, err
}

// fileOnDisk is [onDisk], with the folder that the file lies in.
func fileOnDisk(path string) (*item, error) {
	file, err := onDisk(path)
	if err == nil {
		file.parent, err = onDisk(filepath.Dir(path))
	}
	return file, err
}

// copier fills a bundle within the limits.
type copier struct {
	bundle Bundle
	size   int64 // bytes so far
}

func (c *copier) addFile(file *item, as string) error {
	if _, have := c.bundle[as]; have {
		return nil
	}
	c.size += file.size
	if c.size > agent.MaxBytes || len(c.bundle) == maxFiles {
		return fmt.Errorf("with %q it is past the limit of %d MiB in %d files", as, agent.MaxBytes>>20, maxFiles)
	}
	data, err := file.read(agent.MaxBytes)
	if file.is(".py") {
		data = toUTF8(data)
	}
	c.bundle[as] = File{Data: data, Executable: file.mode&0o100 != 0}
	return err
}

// addBot copies a Python bot or a run file, and gives the name of the copy. With ownFolder it copies all of the bot's
// folder. Without, the folder may hold other people's bots, so it copies only the helpers that the bot imports.
func (c *copier) addBot(bot *item, ownFolder bool, isHelper func(*item) bool) (string, error) {
	name := bot.name
	if bot.is(".py") {
		name = bot.stem() + ".py"
	}
	if other := bot.parent.children[name]; other != nil && other.mode.IsDir() {
		return "", fmt.Errorf("it holds %q both as a file and as a folder", name)
	}
	if err := c.addFile(bot, name); err != nil {
		return "", err
	}
	if !ownFolder {
		return name, bot.walkImports(isHelper, c.addFile)
	}
	children, err := bot.parent.list()
	for i := 0; i < len(children) && err == nil; i++ {
		if children[i].name != bot.name {
			err = children[i].walk("", c.addFile)
		}
	}
	return name, err
}

// addNamed is [copier.addBot] for a Python file that the user named. A lone one is trusted with more of what lies
// beside it than in a folder of submissions, where that may be anyone's.
func (c *copier) addNamed(bot *item) (string, error) {
	name, err := c.addBot(bot, bot.isMain(), (*item).isOwnHelper)
	if err != nil || bot.isMain() {
		return name, err
	}
	return name, c.addData(bot)
}

// addData copies the data that a lone bot and its helpers name. What does not fit is passed over, since a word in
// quotes need not be meant as a file's name.
func (c *copier) addData(bot *item) error {
	var data []*item
	err := bot.walkCode((*item).isOwnHelper, func(file *item) { data = append(data, file.namedData(bot.parent)...) })
	tried := map[*item]bool{}
	for _, named := range data {
		if tried[named] {
			continue
		}
		tried[named] = true
		more := copier{maps.Clone(c.bundle), c.size}
		if !named.holdsBot() && named.walk("", more.addFile) == nil {
			*c = more
		}
	}
	return err
}

// addCommand takes each file or folder that is a word of the command, but for installed programs,
// and gives the command with those words naming the copies.
func (c *copier) addCommand(command string) (string, error) {
	taken := map[string]os.FileInfo{}
	for _, word := range slices.Backward(agent.Words(command)) {
		info, err := os.Stat(word.Text)
		if err != nil || sandbox.Installed(word.Text) || !info.IsDir() && !info.Mode().IsRegular() {
			continue
		}
		named, err := fileOnDisk(word.Text)
		if err != nil || named.name == string(filepath.Separator) {
			continue
		}
		name := named.name
		switch other := taken[name]; {
		case other != nil && !os.SameFile(other, info):
			err = fmt.Errorf("it names two files called %q; put them in one folder, and name that", name)
		case named.is(".py") && !named.isMain():
			name, err = c.addNamed(named)
		default:
			err = named.walk("", c.addFile)
		}
		taken[named.name] = info
		if err != nil {
			return "", err
		}
		if word.Text != name {
			command = command[:word.From] + agent.ShellQuote("./"+name) + command[word.To:]
		}
	}
	return command, nil
}

package bundle

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/agent"
	"github.com/playfield/playfield/internal/sandbox"
)

const mainFile = "main.py"

// Copy shelves the files of an agent as typed.
func (s Shelf) Copy(spec agent.Spec) (Entry, error) {
	var c copier
	var err error
	switch spec.Kind {
	case agent.Python:
		dir, file := filepath.Split(spec.Source)
		spec.Source, err = file, c.addBot(os.DirFS(filepath.Clean(dir)), file)
	case agent.Command:
		spec.Source, err = c.addCommand(spec.Source)
	default:
		return Entry{Spec: spec}, nil
	}
	if err != nil {
		return Entry{}, fmt.Errorf("agent %s: %w", spec.Name, err)
	}
	hash, err := s.Put(c.bundle)
	return Entry{Spec: spec, Bundle: hash}, err
}

// copier fills a bundle within the limits.
type copier struct {
	bundle Bundle
	size   int64
}

func (c *copier) addFile(from fs.FS, name, as string) error {
	file, err := from.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if c.size += info.Size(); c.size > maxBytes || len(c.bundle) == maxFiles {
		return fmt.Errorf("with %s it is past the limit of %d MiB in %d files", as, maxBytes>>20, maxFiles)
	}
	data, err := io.ReadAll(io.LimitReader(file, info.Size()))
	if c.bundle == nil {
		c.bundle = Bundle{}
	}
	c.bundle[as] = File{Data: data, Executable: info.Mode()&0o100 != 0}
	return err
}

// clutter is what editors, archivers and Python leave about.
func clutter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "node_modules"}, name)
}

// addFolder follows no link, which could lead to a file that is not the agent's.
func (c *copier) addFolder(from fs.FS, dir, as string) error {
	return fs.WalkDir(from, dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == dir:
			return err
		case clutter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case clutter(entry.Name()) || !entry.Type().IsRegular():
			return nil
		}
		return c.addFile(from, name, path.Join(as, strings.TrimPrefix(name, dir+"/")))
	})
}

// addBot takes a main.py with its whole folder. Any other file may lie among other people's, so it
// brings only the modules beside it that it imports and that are not bots themselves.
func (c *copier) addBot(from fs.FS, file string) error {
	dir := path.Dir(file)
	if path.Base(file) == mainFile {
		if err := c.addFolder(from, dir, ""); err != nil || c.bundle[mainFile].Data != nil {
			return err
		}
	}
	for queue := []string{path.Base(file)}; len(queue) > 0; queue = queue[1:] {
		if err := c.addFile(from, path.Join(dir, queue[0]), queue[0]); err != nil {
			return err
		}
		for _, module := range importsOf(c.bundle[queue[0]].Data) {
			helper, home := module+".py", path.Join(dir, module)
			if _, have := c.bundle[helper]; !have && !slices.Contains(queue, helper) && isHelper(from, home+".py") {
				queue = append(queue, helper)
			} else if isPackage(from, home) {
				if err := c.addFolder(from, home, module); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

var (
	importPattern    = regexp.MustCompile(`(?m)^\W*?(?:from\s+([\pL\w]+)[\pL\w.]*\s+import|import\s+([^\r\n#;]+))`)
	getActionPattern = regexp.MustCompile(`(?m)^\W*?(def\s+get_action\b|get_action\s*[:=]|from\s.*\bget_action\b)`)
)

// importsOf lists the top-level modules that a source seems to import.
func importsOf(source []byte) []string {
	var modules []string
	for _, found := range importPattern.FindAllSubmatch(source, -1) {
		for item := range strings.SplitSeq(string(found[1])+string(found[2]), ",") {
			if words := strings.FieldsFunc(item, func(r rune) bool { return r == '.' || r <= ' ' }); len(words) > 0 && !slices.Contains(modules, words[0]) {
				modules = append(modules, words[0])
			}
		}
	}
	return modules
}

// sourceOf reads a regular file of a size that a person might have written.
func sourceOf(from fs.FS, file string) []byte {
	if info, err := fs.Lstat(from, file); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return nil
	}
	source, _ := fs.ReadFile(from, file)
	return source
}

func isHelper(from fs.FS, file string) bool {
	source := sourceOf(from, file)
	return source != nil && !getActionPattern.Match(source)
}

func isPackage(from fs.FS, dir string) bool {
	return sourceOf(from, path.Join(dir, "__init__.py")) != nil && sourceOf(from, path.Join(dir, mainFile)) == nil
}

// addCommand takes each file or folder that is a word of the command, but for installed programs,
// and gives the command with those words naming the copies.
func (c *copier) addCommand(command string) (string, error) {
	c.bundle = Bundle{}
	sources := map[string]string{}
	for _, word := range slices.Backward(agent.Words(command)) {
		info, err := os.Stat(word.Text)
		source, _ := filepath.Abs(word.Text)
		dir, name := filepath.Split(source)
		if err != nil || name == "" || sandbox.Installed(word.Text) || !info.IsDir() && !info.Mode().IsRegular() {
			continue
		}
		switch other, seen := sources[name]; {
		case seen && other != source:
			err = fmt.Errorf("it names two files called %s; put them in one folder, and name that", name)
		case info.IsDir():
			err = c.addFolder(os.DirFS(source), ".", name)
		case filepath.Ext(name) == ".py" && name != mainFile:
			err = c.addBot(os.DirFS(dir), name)
		default:
			err = c.addFile(os.DirFS(dir), name, name)
		}
		if sources[name] = source; err != nil {
			return "", err
		}
		if word.Text != name {
			command = command[:word.From] + agent.ShellQuote("./"+name) + command[word.To:]
		}
	}
	return command, nil
}

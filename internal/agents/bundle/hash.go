package bundle

import (
	"crypto/sha256"
	"fmt"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
)

// sourceExtensions are those of the files that are taken to be the code of a folder with a run file.
var sourceExtensions = []string{
	".c", ".cc", ".cjs", ".cpp", ".cs", ".go", ".h", ".hpp", ".hs", ".java", ".jl", ".js", ".kt", ".lua", ".mjs",
	".py", ".rb", ".rs", ".sh", ".ts", ".zig",
}

// CodeHash hashes a Python file and all the code beside it that it imports, or a run file and all the code in its
// folder. Encodings and line ends do not change the hash. It leaves out other files, which a bot may write to as it
// plays or is built.
func CodeHash(path string) (string, error) {
	bot, err := fileOnDisk(path)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	add := func(file *item, path string) error {
		source, err := file.read(agent.MaxBytes)
		if text, err := files.DecodeText(source); err == nil {
			source = text
		}
		fmt.Fprintf(hash, "%q %d:%s", path, len(source), source)
		return err
	}
	if bot.name == agent.RunFile {
		bot.parent.name = "" // the folder may be renamed
		err = bot.parent.walk("", func(file *item, path string) error {
			if !file.is(sourceExtensions...) && path != "/"+agent.RunFile && path != "/"+agent.BuildFile {
				return nil
			}
			return add(file, path)
		})
		return fmt.Sprintf("%.8x", hash.Sum(nil)), err
	}
	addPython := func(file *item, path string) error {
		if !file.is(".py") {
			return nil
		}
		return add(file, path)
	}
	err = addPython(bot, "")
	if err == nil {
		err = bot.walkImports(func(*item) bool { return true }, addPython)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil)), err
}

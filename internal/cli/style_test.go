package cli

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
)

// Work that changes state gets a line of its own, since it is easy to miss in the head of an if or a switch.
func TestTheHeadOfAnIfOrASwitchOnlyDeclares(t *testing.T) {
	const root = "../.."
	listing, err := exec.CommandContext(t.Context(), "git", "-C", root, "ls-files", "-z", "*.go", ":!*testdata/*").Output()
	if err != nil || len(listing) == 0 {
		testenv.Missing(t, "git, and a clone of the repository")
	}
	positions := token.NewFileSet()
	for path := range strings.SplitSeq(strings.TrimSuffix(string(listing), "\x00"), "\x00") {
		file, err := parser.ParseFile(positions, filepath.Join(root, path), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if init := initOf(node); init != nil && !isDeclaration(init) {
				t.Errorf("%s:%d: give this statement a line of its own", path, positions.Position(init.Pos()).Line)
			}
		}
	}
}

// initOf gives the statement before the semicolon in an if or a switch, or nil if there is none.
func initOf(node ast.Node) ast.Stmt {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Init
	case *ast.SwitchStmt:
		return node.Init
	case *ast.TypeSwitchStmt:
		return node.Init
	}
	return nil
}

func isDeclaration(statement ast.Stmt) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	return ok && assignment.Tok == token.DEFINE
}

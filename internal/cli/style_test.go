package cli

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"testing"
)

// Work that changes state gets a line of its own, since it is easy to miss in the head of an if or a switch.
func TestTheHeadOfAnIfOrASwitchOnlyDeclares(t *testing.T) {
	positions := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "testdata" || entry.Name() == "node_modules" || entry.IsDir() && entry.Name() == ".git" {
			return cmp.Or(err, fs.SkipDir)
		}
		if filepath.Ext(path) != ".go" {
			return nil
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		for node := range ast.Preorder(file) {
			if init := initOf(node); init != nil && !isDeclaration(init) {
				t.Errorf("%s: give this statement a line of its own", positions.Position(init.Pos()))
			}
		}
		return err
	})
	if err != nil || positions.Base() == 1 {
		t.Fatal("no file was read: ", err)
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

package games_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
)

const module = "github.com/playfield/playfield/"

func TestTheExportedAPIIsKept(t *testing.T) {
	listing, err := exec.Command("go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}} {{.Name}}", module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	var packages, api []string
	for line := range strings.Lines(string(listing)) {
		path, rest, _ := strings.Cut(line, " ")
		if strings.Contains(path, "/internal/") || strings.HasSuffix(rest, " main\n") {
			continue
		}
		packages = append(packages, strings.TrimPrefix(path, module))
		open := func(string) (io.ReadCloser, error) { return os.Open(rest[:strings.LastIndex(rest, " ")]) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				for _, fact := range factsOf(object) {
					api = append(api, strings.ReplaceAll(path+": "+strings.ReplaceAll(fact, path+".", ""), module, ""))
				}
			}
		}
	}
	if i := slices.IndexFunc(api, func(fact string) bool { return strings.Contains(fact, "internal/") }); i >= 0 {
		t.Errorf("an internal type shows through, and would have to be kept as well: %s", api[i])
	}
	// The first release's names are in one list, which is closed. A later name is listed in its package's folder.
	text, _ := os.ReadFile("testdata/api.txt")
	first, later := []string{}, map[string][]string{}
	for _, fact := range api {
		pkg, _, _ := strings.Cut(fact, ": ")
		if strings.Contains("\n"+string(text), "\n"+fact+"\n") {
			first = append(first, fact)
		} else {
			later[pkg] = append(later[pkg], fact)
		}
	}
	if len(first) == 0 {
		t.Fatal("the first release's list is missing")
	}
	testenv.Promised(t, "testdata/api.txt", first)
	for _, pkg := range packages {
		testenv.Promised(t, filepath.Join("..", pkg, "testdata/exports.txt"), later[pkg])
	}
}

// factsOf gives a line for each thing about a name that another module could depend on.
func factsOf(object types.Object) []string {
	name, typ := object.Name(), object.Type()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, typ, object.Val().ExactString())}
	case *types.Var:
		return []string{fmt.Sprintf("var %s %s", name, spell(typ))}
	case *types.Func:
		return []string{"func " + name + strings.TrimPrefix(spell(typ), "func")}
	}
	if _, ok := typ.(*types.Alias); ok {
		return []string{fmt.Sprintf("type %s = %s", name, types.Unalias(typ))}
	}
	var facts []string
	add := func(format string, args ...any) { facts = append(facts, "type "+name+" "+fmt.Sprintf(format, args...)) }
	switch shape := typ.Underlying().(type) {
	case *types.Interface: // on one line, since a new method would break those who implement it
		var methods []string
		for method := range shape.Methods() {
			methods = append(methods, method.Name()+strings.TrimPrefix(spell(method.Type()), "func"))
		}
		add("interface { %s }", strings.Join(methods, "; "))
	case *types.Struct:
		add("struct")
		for i := range shape.NumFields() {
			if field := shape.Field(i); field.Exported() {
				add("field %s", strings.TrimSpace(field.Name()+" "+spell(field.Type())+" "+shape.Tag(i)))
			}
		}
	default:
		add("%s", spell(shape))
	}
	for method := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
		if m := method.Obj(); m.Exported() {
			receiver := "pointer method"
			if types.NewMethodSet(typ).Lookup(m.Pkg(), m.Name()) != nil {
				receiver = "method"
			}
			add("%s %s%s", receiver, m.Name(), strings.TrimPrefix(spell(m.Type()), "func"))
		}
	}
	return facts
}

// spell writes a type. The names of a function's parameters are no part of it.
func spell(typ types.Type) string {
	f, ok := typ.(*types.Signature)
	if !ok {
		return typ.String()
	}
	unnamed := func(list *types.Tuple) *types.Tuple {
		var bare []*types.Var
		for v := range list.Variables() {
			bare = append(bare, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(bare...)
	}
	return types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic()).String()
}

package state_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
)

// eachSource parses the Go files of the programs for the browser.
func eachSource(t *testing.T, visit func(path string, file *ast.File)) {
	programs, _ := filepath.Glob("../../*/*.go")
	packages, _ := filepath.Glob("../../internal/*/*.go")
	if len(programs) == 0 || len(packages) == 0 {
		t.Fatal("no sources were found")
	}
	for _, path := range slices.Concat(programs, packages) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(path, "_test.go") {
			visit(path, file)
		}
	}
}

func TestOnlyDomAndPortImportJavaScriptAndNothingAnExperiment(t *testing.T) {
	eachSource(t, func(path string, file *ast.File) {
		for _, imported := range file.Imports {
			name, _ := strconv.Unquote(imported.Path.Value)
			if name == "syscall/js" && file.Name.Name != "dom" && file.Name.Name != "port" ||
				strings.HasPrefix(name, "simbias/core/experiment/") && filepath.Base(name) != "catalog" {
				t.Errorf("%s imports %s", path, name)
			}
		}
	})
}

// The names of keys are also words of HTML and JavaScript, so this looks at the calls that take a key.
func TestThePageNamesNoKeyOfAnExperiment(t *testing.T) {
	takesKey := strings.Fields("Text Texts Int Ints Float Floats Uint64 Has Key With Without Change SetLocal Find")
	eachSource(t, func(path string, file *ast.File) {
		check := func(e ast.Expr) {
			literal, ok := e.(*ast.BasicLit)
			if !ok {
				return
			}
			name, _ := strconv.Unquote(literal.Value)
			if slices.ContainsFunc(catalog.All, func(spec *experiment.Spec) bool {
				values, _ := spec.Resolve(nil)
				return spec.Name == name || values.Has(name)
			}) {
				t.Errorf("%s names %q; ask for the key by its settings.Control", path, name)
			}
		}
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.CallExpr:
				method, ok := n.Fun.(*ast.SelectorExpr)
				if ok && len(n.Args) > 0 && (slices.Contains(takesKey, method.Sel.Name) || isField(method.X, "Query")) {
					check(n.Args[0])
				}
			case *ast.BinaryExpr:
				if isField(n.X, "Name") || isField(n.X, "Key") {
					check(n.Y)
				}
			}
			return true
		})
	})
}

func isField(e ast.Expr, name string) bool {
	field, ok := e.(*ast.SelectorExpr)
	return ok && field.Sel.Name == name
}

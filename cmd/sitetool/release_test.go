package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestACheckoutWithCRLFBuildsTheSamePage(t *testing.T) {
	build := func(ending string) string {
		files := fstest.MapFS{
			"index.html": {Data: []byte("{{.Policy}}" + ending + "<style>{{.Style}}</style>{{.Script}}")},
			"a.css":      {Data: []byte("p {" + ending + "}" + ending)},
			"a.js":       {Data: []byte("start(" + ending + ")" + ending)},
		}
		page, err := release{page: source(files, "*.html"), style: source(files, "*.css"), script: source(files, "*.js")}.sitePage()
		if err != nil {
			t.Fatal(err)
		}
		return string(page)
	}
	if got := build("\r\n"); got != build("\n") || !strings.Contains(got, policyHash("p {\n}\n")) {
		t.Errorf("the page is %q", got)
	}
}

func TestGoLicenceIsFoundWhereHomebrewPutsIt(t *testing.T) {
	cellar := t.TempDir()
	root := filepath.Join(cellar, "libexec")
	if err := os.Mkdir(root, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{cellar, root} {
		if err := os.WriteFile(filepath.Join(folder, "LICENSE"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
		if got := licensed(root); got != folder {
			t.Errorf("the licence is looked for in %s, and is in %s", got, folder)
		}
	}
}

func TestAnAddressChangesWithTheContentsAlone(t *testing.T) {
	// The digits are the start of SHA-256 of "abc", from its standard.
	if got := addressOf("data/mnist/test-0.gz", []byte("abc")); got != "data/mnist/test-0.ba7816bf8f01.gz" {
		t.Errorf("the address is %s", got)
	}
}

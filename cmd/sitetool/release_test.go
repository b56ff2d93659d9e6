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

func TestSegmentsAreJoinedAcrossShortGaps(t *testing.T) {
	const start, end = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01", "\x00\x02\x01n"
	// The addresses are 74, 64 and 8192, of which each needs a last byte that keeps it positive.
	split := start + "\x0b\x18\x03" + "\x00\x41\xca\x00\x0b\x01c" + "\x00\x41\xc0\x00\x0b\x02ab" + "\x00\x41\x80\xc0\x00\x0b\x01d" + end
	want := start + "\x0b\x1a\x02" + "\x00\x41\xc0\x00\x0b\x0bab\x00\x00\x00\x00\x00\x00\x00\x00c" + "\x00\x41\x80\xc0\x00\x0b\x01d" + end
	if got, err := joinSegments([]byte(split)); err != nil || string(got) != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	for size := range len(split) - len(end) {
		if _, err := joinSegments([]byte(split[:size])); err == nil {
			t.Errorf("its first %d bytes pass for a program", size)
		}
	}
}

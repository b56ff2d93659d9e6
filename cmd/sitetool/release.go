package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"simbias/assets"
	"simbias/site"
)

// A release is all that goes into the site. Its files are those that the page downloads.
type release struct {
	files                              map[string][]byte
	page, tour, style, script, credits string
}

// build writes the site and the single-file page into dist.
func build(wasmFolder, dist string) error {
	r, err := gather(wasmFolder)
	if err != nil {
		return err
	}
	out := map[string][]byte{"sw.js": []byte(source(site.Sources, "offline/sw.js"))}
	for name, contents := range r.files {
		out[addressOf(name, contents)] = contents
	}
	if out["index.html"], err = r.sitePage(); err != nil {
		return err
	}
	if out["simbias.html"], err = r.singlePage(); err != nil {
		return err
	}
	if err := os.RemoveAll(dist); err != nil {
		return err
	}
	for name, contents := range out {
		path := filepath.Join(dist, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, contents, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func gather(wasmFolder string) (r release, err error) {
	r.files = map[string][]byte{}
	packed := map[string]func() []byte{}
	for _, name := range []string{"app.wasm", "canvas.wasm"} {
		wasm, err := os.ReadFile(filepath.Join(wasmFolder, name))
		if err == nil {
			wasm, err = joinSegments(wasm)
		}
		if err != nil {
			return r, fmt.Errorf("%s: %w", name, err)
		}
		packed[name] = sync.OnceValue(func() []byte { return compress(wasm) })
		go packed[name]()
	}
	for name, wait := range packed {
		r.files[name+".gz"] = wait()
	}
	chunks, _ := fs.Glob(assets.FS, "data/*/*.gz") // the pattern is sound
	for _, name := range chunks {
		if r.files[name], err = fs.ReadFile(assets.FS, name); err != nil {
			return r, err
		}
	}
	goRoot, err := goOutput(wasmPrograms, "env", "GOROOT")
	if err != nil {
		return r, err
	}
	runtime, err := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return r, err
	}
	r.page, r.tour, r.style = source(site.Sources, "index.html"), source(site.Sources, "tour.html"), source(site.Sources, "css/*.css")
	r.script = "\"use strict\";\n" + withLF(runtime) + source(site.Sources, "js/*.js")
	r.credits, err = licences(wasmPrograms)
	return r, err
}

// source joins the site's files that match, in the order of their names.
func source(files fs.FS, pattern string) string {
	var text []byte
	names, _ := fs.Glob(files, pattern) // sound patterns on embedded files cannot fail
	for _, name := range names {
		contents, _ := fs.ReadFile(files, name)
		text = append(text, contents...)
	}
	return withLF(text)
}

// withLF ends lines as a browser does before it compares a script or style with the policy's hash.
func withLF(text []byte) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
}

// addressOf puts a file's hash into its name, since hosts and caches ignore a query. An update leaves an unchanged file its address.
func addressOf(name string, contents []byte) string {
	stem, ending, _ := strings.Cut(name, ".")
	hash := sha256.Sum256(contents)
	return fmt.Sprintf("%s.%x.%s", stem, hash[:6], ending)
}

func compress(data []byte) []byte {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestCompression) // a legal level and a buffer cannot fail
	_, _ = w.Write(data)
	_ = w.Close()
	return b.Bytes()
}

func unpackedSize(gzipped []byte) int {
	r, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err != nil {
		return len(gzipped)
	}
	size, _ := io.Copy(io.Discard, r)
	return int(size)
}

func (r release) names() []string { return slices.Sorted(maps.Keys(r.files)) }

// version changes with any byte of the release.
func (r release) version() string {
	hash := sha256.New()
	fmt.Fprint(hash, r.page, r.tour, r.style, r.script, r.credits)
	for _, name := range r.names() {
		hash.Write(r.files[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}

package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"strings"
	"text/template"
)

// singleFileLimit is what a mail server or a course's upload form still takes.
const singleFileLimit = 20_000_000

// manifest is what the script knows of the release. See site/js/types.d.ts.
func (r release) manifest(singleFile bool) string {
	files := map[string]any{}
	for name, contents := range r.files {
		files[name] = map[string]any{"address": addressOf(name, contents), "size": len(contents), "unpacked": unpackedSize(contents)}
	}
	text, _ := json.Marshal(map[string]any{ // maps of plain values cannot fail
		"version": r.version(), "simd": strings.Contains(os.Getenv("GOEXPERIMENT"), "simd"), "singleFile": singleFile, "files": files,
	})
	return `<script type="application/json" id="release">` + string(text) + "</script>\n"
}

func (r release) sitePage() ([]byte, error) {
	return r.fill(r.manifest(false), "worker-src 'self' blob:; connect-src 'self'")
}

func (r release) singlePage() ([]byte, error) {
	var files strings.Builder
	for _, name := range r.names() {
		fmt.Fprintf(&files, "<script type=\"application/gzip\" id=\"file:%s\">%s</script>\n", name, base64.StdEncoding.EncodeToString(r.files[name]))
	}
	page, err := r.fill(files.String()+r.manifest(true), "worker-src blob:")
	if len(page) >= singleFileLimit {
		return nil, fmt.Errorf("the single-file page has %d bytes, and may have %d", len(page), singleFileLimit)
	}
	return page, err
}

func policyHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// fill makes a page. The script is inside it, so no cache can pair it with that of another release, and no worker has to fetch it.
func (r release) fill(files, policy string) ([]byte, error) {
	page, err := template.New("page").Parse(r.page)
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = page.Execute(&b, map[string]string{
		"Policy": "default-src 'none'; script-src " + policyHash(r.script) + " 'wasm-unsafe-eval'; " + policy +
			"; style-src " + policyHash(r.style) + "; img-src data: blob:; base-uri 'none'; form-action 'none'",
		"Style": r.style, "Tour": r.tour, "Credits": html.EscapeString(r.credits), "Files": files, "Script": "<script>" + r.script + "</script>",
	})
	return b.Bytes(), err
}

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

const (
	scriptName = "simbias.js"
	// singleFileLimit is what a mail server or a course's upload form still takes.
	singleFileLimit = 20_000_000
)

func constant(name string, value any) string {
	text, _ := json.Marshal(value) // maps of plain values cannot fail
	return fmt.Sprintf("\"use strict\";\nconst %s = %s;\n", name, text)
}

func (r release) scriptFor(singleFile bool) string {
	programs := map[string]any{}
	for _, name := range []string{"app", "canvas"} {
		file := r.files[name+".wasm.gz"]
		programs[name] = map[string]int{"download": len(file), "size": unpackedSize(file)}
	}
	return constant("BUILD", map[string]any{
		"version": r.version(), "simd": strings.Contains(os.Getenv("GOEXPERIMENT"), "simd"), "singleFile": singleFile, "programs": programs,
	}) + r.script
}

func (r release) serviceWorker() string {
	version := r.version()
	file := func(address string, sizes ...int) any {
		return map[string]any{"address": address, "sizes": append([]int{}, sizes...)}
	}
	files := []any{file("./"), file(scriptName + "?v=" + version)}
	for _, name := range r.names() {
		files = append(files, file(name+"?v="+version, len(r.files[name]), unpackedSize(r.files[name])))
	}
	return constant("RELEASE", map[string]any{"version": version, "files": files}) + r.worker
}

func (r release) sitePage() ([]byte, error) {
	return r.fill(fmt.Sprintf(`<script src="%s?v=%s"></script>`, scriptName, r.version()), "", "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'")
}

func (r release) singlePage() ([]byte, error) {
	var files strings.Builder
	for _, name := range r.names() {
		fmt.Fprintf(&files, "<script type=\"application/gzip\" id=\"file:%s\">%s</script>\n", name, base64.StdEncoding.EncodeToString(r.files[name]))
	}
	script := r.scriptFor(true)
	page, err := r.fill("<script>"+script+"</script>", files.String(), "script-src "+policyHash(script)+" 'wasm-unsafe-eval'; worker-src blob:")
	if len(page) >= singleFileLimit {
		return nil, fmt.Errorf("the single-file page has %d bytes, and may have %d", len(page), singleFileLimit)
	}
	return page, err
}

func policyHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func (r release) fill(script, files, scriptPolicy string) ([]byte, error) {
	page, err := template.New("page").Parse(r.page)
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = page.Execute(&b, map[string]string{
		"Policy": "default-src 'none'; " + scriptPolicy + "; style-src " + policyHash(r.style) + "; img-src data: blob:; base-uri 'none'; form-action 'none'",
		"Style":  r.style, "Tour": r.tour, "Credits": html.EscapeString(r.credits), "Files": files, "Script": script,
	})
	return b.Bytes(), err
}

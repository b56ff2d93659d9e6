// Package site holds the sources of the page, which cmd/sitetool assembles, and its tests in real browsers.
package site

import "embed"

// Sources are the HTML, CSS and JavaScript.
//
//go:embed *.html css/*.css js/*.js offline/sw.js
var Sources embed.FS

// Package assets embeds the shipped data sets, for the command and for tests.
// The page downloads them as it needs them, so nothing that is built for it may import this package.
package assets

import "embed"

// FS holds data/, as experiment.Env wants it.
//
//go:embed data
var FS embed.FS

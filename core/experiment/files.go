package experiment

import (
	"slices"
	"strings"

	"simbias/core/settings"
)

// FilesOf names, once each, the user's files that the settings mention.
func FilesOf(v settings.Values) (names []string) {
	key, _ := v.Find(settings.FileControl)
	if key.Name == "" {
		return nil
	}
	all := v.Texts(key.Name)
	if grid := GridOf(v); grid.Index(key.Name) >= 0 {
		all = append(all, strings.Split(strings.Join(grid[grid.Index(key.Name)].Values, ","), ",")...)
	}
	if key.Also != nil {
		all = append(all, key.Also(v)...)
	}
	for _, name := range all {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

package state

import (
	"cmp"
	"slices"

	"simbias/core/experiment/catalog"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/core/tour"
	"simbias/internal/protocol"
)

// A Look is the values of protocol.DisplayKeys.
type Look struct{ settings.Values }

// Presenting, Embedded and Touring tell the page's modes.
func (l Look) Presenting() bool { return l.Int("present") == 1 }
func (l Look) Embedded() bool   { return l.Int("embed") == 1 }
func (l Look) Touring() bool    { return l.Text("tour") != "" }

// Address writes a link with the look, less the keys that are named.
func (l Look) Address(link settings.Link, without ...string) string {
	for _, k := range l.Keys() {
		within := cmp.Or(map[string]string{"beat": "tour", "short": "tour"}[k.Name], k.Name) // these go wherever the tour goes
		if text := l.Text(k.Name); text != k.Default && !slices.Contains(without, within) {
			link = link.With(k.Name, text)
		}
	}
	return "#" + link.String()
}

// Read parts an address into the look and the experiment.
// On an error both hold as much as was sound.
func (l Look) Read(address string) (Look, Setup, error) {
	link, err := settings.ParseLink(address)
	if link.Experiment == "tour" {
		link = link.Without("step").With("tour", cmp.Or(link.Query.Get("step"), link.Query.Get("tour"), tour.Steps[0].Name))
	}
	var given settings.Query
	for _, k := range protocol.DisplayKeys {
		if value := link.Query.Get(k.Name); value != "" {
			given = given.Set(k.Name, value)
		}
		link = link.Without(k.Name)
	}
	values, bad := settings.Resolve(protocol.DisplayKeys, given)
	if err = cmp.Or(err, bad); err != nil {
		return l, Setup{}, err
	}
	switch link.Experiment {
	case "":
		link = FrontDoor(catalog.All[0]).WithAll(link.Query)
	case "tour":
		link = Look{values}.Stop().Exhibit().Settings().WithAll(link.Query)
	}
	setup, err := Prepare(link)
	for _, name := range values.Texts("controls") {
		if err == nil && !setup.Values.Has(name) {
			err = invalid.Errorf("controls", "%s is not allowed; use keys of the experiment, or preset", invalid.Quote(name))
		}
	}
	return Look{values}, setup, err
}

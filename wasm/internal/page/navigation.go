//go:build js && wasm

package page

import (
	"cmp"
	"slices"
	"strings"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/protocol"
	"simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

// frontDoor is where an experiment's entry in the menu leads at first.
func frontDoor(spec *experiment.Spec) settings.Link {
	link := settings.Link{Experiment: spec.Name}
	if len(spec.Presets) > 0 {
		link.Query = link.Query.Set("preset", spec.Presets[0].Name)
	}
	return link
}

// prepare checks a link's settings. On an error the setup holds as much as was sound.
func prepare(link settings.Link) (s setup, err error) {
	s.link = link
	if s.spec, err = catalog.Find(link.Experiment); err != nil {
		return s, err
	}
	if s.values, err = s.spec.Resolve(link.Query); err != nil {
		return s, err
	}
	if s.blank, err = s.spec.New(s.values, protocol.Env()); err != nil {
		return s, err
	}
	_, err = s.blank.View().Pick(s.values.Text("figure"))
	return s, err
}

// splitLink parts an address into the experiment's link and the keys for the page's look.
func (p *page) splitLink(address string) (link settings.Link, display settings.Values, err error) {
	if link, err = settings.ParseLink(address); err != nil {
		return link, p.display, err
	}
	if link.Experiment == "tour" {
		step := cmp.Or(link.Query.Get("step"), link.Query.Get("tour"), "1")
		link.Query = link.Query.Without("step").Set("tour", step)
	}
	var look settings.Query
	for _, k := range protocol.DisplayKeys {
		if value := link.Query.Get(k.Name); value != "" {
			look = look.Set(k.Name, value)
		}
		link.Query = link.Query.Without(k.Name)
	}
	if display, err = settings.Resolve(protocol.DisplayKeys, look); err != nil {
		return link, p.display, err
	}
	switch link.Experiment {
	case "":
		link = withQuery(frontDoor(catalog.All[0]), link.Query)
	case "tour":
		link = withQuery(p.tour.link(display.Int("tour")), link.Query)
	}
	return link, display, nil
}

func withQuery(link settings.Link, more settings.Query) settings.Link {
	for _, pair := range more {
		link.Query = link.Query.Set(pair.Key, pair.Value)
	}
	return link
}

// followLink shows what the address says. A bad link leaves the run on screen as it is.
func (p *page) followLink() {
	link, display, err := p.splitLink(dom.Window.Get("location").Get("hash").String())
	var s setup
	if err == nil {
		s, err = prepare(link)
	}
	if err == nil {
		err = checkEmbedded(display, s.values)
	}
	if err == nil {
		p.display = display
		p.adopt(s, false)
		p.writeAddress("replaceState")
		return
	}
	if p.setup.spec == nil {
		// There is no run to keep, so offer the experiment's first one, paused.
		p.display = display
		fallback, _ := prepare(frontDoor(cmp.Or(s.spec, catalog.All[0])))
		p.adopt(fallback, true)
	}
	p.refuse(s, err, true)
}

func checkEmbedded(display, values settings.Values) error {
	for _, name := range display.Texts("controls") {
		if !values.Has(name) {
			return invalid.Errorf("controls", "%s is not allowed; use keys of the experiment, or preset", invalid.Quote(name))
		}
	}
	return nil
}

// visit moves to other settings, which Back undoes. It reports whether they were accepted.
func (p *page) visit(link settings.Link) bool {
	s, err := prepare(link)
	if errorKey(err) == "figure" {
		// The figure on show does not exist under the new settings.
		link.Query = link.Query.Without("figure")
		if s, err = prepare(link); errorKey(err) == "figure" {
			link.Query = link.Query.Set("figure", "")
			s, err = prepare(link)
		}
	}
	if err != nil {
		p.refuse(s, err, false)
		return false
	}
	p.adopt(s, false)
	p.writeAddress("pushState")
	return true
}

// adopt makes the setup the page's, and has the coordinator run it unless that is already so.
func (p *page) adopt(s setup, paused bool) {
	old := p.setup
	same := old.spec == s.spec && p.opened == nil && !p.draft.newFiles &&
		len(old.values.Differences(s.values)) == 0 && old.values.Text("workers") == s.values.Text("workers")
	p.assume(s)
	if !same || p.update.State == experiment.Paused {
		p.open(protocol.Open, paused)
	}
	p.render()
}

// assume puts the setup in the controls and forgets what belonged to the last one.
func (p *page) assume(s setup) {
	old := p.setup
	if old.spec != s.spec || p.opened != nil {
		p.update = protocol.Update{View: s.blank.View()}
		if !p.touring() && !p.embedded() {
			dom.Window.Call("scrollTo", 0, 0)
		}
	}
	if old.spec != s.spec || s.values.Has("shape") && old.values.Text("shape") != s.values.Text("shape") {
		p.inspector.close()
	}
	p.setup, p.opened, p.problem, p.stage.cursor = s, nil, nil, cursor{}
	p.draft = draft{link: s.link, values: s.values}
	p.lastLinks[s.spec.Name] = s.link
	if s.values.Has("target") && (old.spec != s.spec || old.values.Text("target") != s.values.Text("target")) {
		p.inspector.wantsTarget = true
	}
}

// open asks the coordinator for the setup's run. Updates of any earlier one are dropped from now on.
func (p *page) open(op protocol.Op, paused bool) {
	p.epoch++
	p.update = protocol.Update{State: experiment.Running, View: p.update.View}
	if paused {
		p.update.State = experiment.Paused
	}
	p.checkpoints.restart()
	p.tell(protocol.Request{
		Op: op, Epoch: p.epoch, Link: p.setup.link.String(), Workers: p.workers(), Paused: paused,
		Paced: p.showsPlots() && !prefers("(prefers-reduced-motion: reduce)") && !dom.Document.Get("hidden").Bool(),
	})
}

// workers is the size of the pool. A link may not ask for so many that the tab runs out of memory.
func (p *page) workers() int {
	cores := 2
	if reported := dom.Window.Get("navigator").Get("hardwareConcurrency"); reported.Truthy() {
		cores = reported.Int()
	}
	if asked := p.setup.values.Int("workers"); asked > 0 {
		return min(asked, max(16, min(cores, 64)))
	}
	if cores > 4 {
		cores-- // one is for the page, the canvas and the merge
	}
	return min(cores, 16)
}

func prefers(mediaQuery string) bool {
	return dom.Window.Call("matchMedia", mediaQuery).Get("matches").Bool()
}

// address writes a link with the page's look, less the keys that are named.
func (p *page) address(link settings.Link, without ...string) string {
	for _, k := range protocol.DisplayKeys {
		if text := p.display.Text(k.Name); text != k.Default && !slices.Contains(without, k.Name) {
			link.Query = link.Query.Set(k.Name, text)
		}
	}
	return "#" + link.String()
}

// fullAddress puts a fragment after the page's own address.
func fullAddress(fragment string) string {
	base, _, _ := strings.Cut(dom.Window.Get("location").Get("href").String(), "#")
	return base + fragment
}

func (p *page) writeAddress(method string) {
	address := p.address(p.setup.link)
	if address != dom.Window.Get("location").Get("hash").String() {
		// Browsers refuse when history changes very fast. The next change puts the address right.
		_ = port.Try(func() { dom.Window.Get("history").Call(method, nil, "", address) })
	}
}

// setDisplay changes a key of the page's look.
func (p *page) setDisplay(key, value string) {
	if display, err := p.display.With(settings.Query{{Key: key, Value: value}}); err == nil {
		p.display = display
		p.writeAddress("replaceState")
		p.render()
	}
}

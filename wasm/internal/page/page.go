//go:build js && wasm

// Package page is the document: controls, text and links. It computes nothing,
// and shows whatever View the coordinator sends, so it has no code for any one experiment's results.
//
// All state is in one value of type page. Handlers change it and call render,
// which describes the document afresh; package dom applies the difference.
package page

import (
	"syscall/js"
	"time"

	"simbias/core/experiment"
	"simbias/core/settings"
	"simbias/internal/protocol"
	"simbias/wasm/internal/dom"
)

type page struct {
	host    js.Value // see site/js/page.js
	backend *backend

	// What the link says.
	setup   setup
	display settings.Values
	// lastLinks remembers each experiment's settings, for the menu.
	lastLinks map[string]settings.Link

	// draft is the settings in the controls, which differ from the link's while they are refused.
	draft   draft
	problem *problem
	explain bool

	epoch  int
	update protocol.Update
	// opened is the result file on show in place of a run, if any.
	opened *openedResult

	stage       stage
	inspector   inspector
	checkpoints checkpoints
	dialog      dialog
	painter     painter
	tour        tour
	toast       toast
}

// A setup is an experiment with settings that it has accepted.
type setup struct {
	spec   *experiment.Spec
	link   settings.Link
	values settings.Values
	// blank is a run that is never executed. It tells what such a run can do and will show.
	blank experiment.Run
}

// Start builds the page and opens its link.
func Start(host js.Value) {
	p := &page{host: host, lastLinks: map[string]settings.Link{}}
	p.display, _ = settings.Resolve(protocol.DisplayKeys, nil)
	p.backend = startBackend(host, p.receive, p.backendDied)
	p.prepareTour()
	p.watchStage()
	p.watchKeys()
	p.watchDrops()
	p.watchDialog()

	go func() {
		if host.Get("canvasWanted").Bool() {
			p.mountCanvas()
			// The first second of a run is the show, so it waits for the canvas, which a hidden tab never starts.
			select {
			case <-p.stage.ready:
			case <-time.After(3 * time.Second):
			}
		}
		dom.Listen(dom.Window, "hashchange", func(js.Value) { p.followLink() })
		dom.Document.Get("body").Get("classList").Call("add", "ready")
		p.followLink()
		host.Call("ready", dom.Callback(p.scriptResult))
		p.offerCheckpoint()
	}()
}

// scriptResult serves simbias.result(), calling back with the JSON text or an error.
func (p *page) scriptResult(callback js.Value) {
	go func() {
		text, err := p.resultJSON()
		if err != nil {
			callback.Invoke(js.Null(), err.Error())
			return
		}
		callback.Invoke(text)
	}()
}

func (p *page) resultJSON() (string, error) {
	if p.opened != nil {
		return p.opened.text, nil
	}
	reply, _, err := p.backend.call(protocol.Request{Op: protocol.Result}, js.Undefined())
	return reply.Text, err
}

func (p *page) receive(u protocol.Update) {
	if u.Epoch != p.epoch {
		return
	}
	changed := u.State != p.update.State
	p.update = u
	if changed {
		p.render()
	} else {
		p.renderRun()
	}
	if c := p.stage.cursor; c.active {
		p.moveCursor(c.panel, p.scene(c.panel).Nearest(c.spot.At, reach)) // the points have moved under it
	}
	p.refreshInspection(changed)
	p.checkpointIfDue(changed)
}

func (p *page) backendDied() {
	p.epoch++
	p.backend = startBackend(p.host, p.receive, p.backendDied)
	p.update.State = experiment.Failed
	p.update.Error = "The run stopped, most likely for lack of memory. Try again, or make it smaller."
	p.render()
	go p.offerCheckpoint()
}

func (p *page) render() {
	p.renderFrame()
	p.renderControls()
	p.renderTour()
	p.renderDialog()
	p.renderRun()
}

// renderRun renders what changes with every update.
func (p *page) renderRun() {
	p.renderAlerts()
	p.renderRunBar()
	p.renderSide()
	p.renderDetails()
	p.renderStage()

	state := p.update.State
	if p.problem != nil && p.problem.inLink {
		state = experiment.Failed
	}
	if data := dom.Document.Get("body").Get("dataset"); data.Get("state").String() != string(state) {
		data.Set("state", string(state))
	}
}

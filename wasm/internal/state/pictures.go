package state

import (
	"slices"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/settings"
	"simbias/core/specimen"
	"simbias/internal/protocol"
)

// Pictures is what the pointer has done to the figures and has not yet let go of.
type Pictures struct {
	s *State
	// held goes into the link when the pointer is lifted, and glanced never does.
	held, glanced settings.Query
	bench         specimen.Bench
	lastGlobe     *figure.Globe
	// steering says that the run has not yet answered, and behind that there is more to tell it.
	steering, behind bool
}

// Values are the settings as the pointer has them now.
func (p *Pictures) Values() settings.Values {
	values, err := p.s.Setup.Values.With(slices.Concat(p.held, p.glanced))
	if err != nil {
		return p.s.Setup.Values
	}
	return values
}

// Figure returns figure i of the view as it is to be seen or exported.
func (p *Pictures) Figure(i int) figure.Figure {
	f := p.s.Run.View.Figure(i, p.Values(), &p.bench)
	if f.Picture == nil || f.Picture.Globe == nil {
		return f
	}
	// A new run's first pass takes a moment, and a blank in between would hide how one globe becomes the next.
	g := f.Picture.Globe
	if len(g.Charts) > 0 {
		p.lastGlobe = g
	} else if p.lastGlobe != nil && p.s.Run.State == experiment.Running && p.s.Run.Elapsed.Seconds() < 1 {
		g.Charts, g.Version, g.Moving = p.lastGlobe.Charts, p.lastGlobe.Version, p.lastGlobe.Moving
	}
	g.Moving = g.Moving || p.held != nil
	return f
}

// Glance shows a key's value, or none if that is empty, for as long as the pointer hovers.
func (p *Pictures) Glance(key, value string) {
	if p.glanced.Get(key) == value {
		return
	}
	if p.glanced = p.glanced.Without(key); value != "" {
		p.glanced = p.glanced.Set(key, value)
	}
	p.s.Changed(false)
}

// Hold shows a key's value during a drag. The run follows those that change its result.
func (p *Pictures) Hold(key, value string) {
	if p.held = p.held.Set(key, value); !p.s.Setup.Values.Key(key).Local {
		p.steer()
	}
	p.s.Changed(false)
}

// Keep ends a drag.
func (p *Pictures) Keep() {
	held := p.held
	p.held = nil
	for _, pair := range held {
		if !p.s.Setup.Values.Key(pair.Key).Local {
			p.s.Draft = p.s.Setup
			p.s.Change(pair.Key, pair.Value)
			p.steer() // it may have been dragged away and back
		} else {
			p.s.SetLocal(pair.Key, pair.Value)
		}
	}
}

// Set is Hold and Keep.
func (p *Pictures) Set(key, value string) {
	p.held = p.held.Set(key, value)
	p.Keep()
}

// steer tells the run of the settings, one request at a time however fast the pointer moves.
func (p *Pictures) steer() {
	r := &p.s.Run
	if p.behind = p.steering; p.steering || r.Opened != nil {
		return
	}
	if p.steering = true; r.State == experiment.Done {
		r.State = experiment.Running
	}
	request := r.request(protocol.Steer)
	request.Link = p.s.Setup.Link.WithAll(p.held).String()
	r.Ask(request, nil, func(protocol.Reply, protocol.Blob, error) {
		if p.steering = false; p.behind {
			p.steer()
		}
	})
}

// follow prepares for other settings.
func (p *Pictures) follow(old, next Setup) {
	if old.Spec != next.Spec {
		p.held, p.glanced, p.lastGlobe, p.behind = nil, nil, nil, false
	}
}

// ShowNetwork opens the figure of the network at an address, if the run has more than one.
func (s *State) ShowNetwork(address string) {
	if address != "" {
		s.SetLocal(experiment.WeightKey, "")
		s.SetLocal(experiment.NetworkKey, address)
	}
	s.Inspector.Picked = false // on a phone it would cover the figure
	s.SetLocal(experiment.FigureKey, specimen.ID)
}

// rewrite puts in the link what the run has read from a file.
func (s *State) rewrite() {
	changes := s.Run.View.Rewrite
	if len(changes) == 0 || s.Problem != nil {
		return
	}
	link, err := s.Setup.with(changes[0].Key, changes[0].Value)
	if next, bad := Prepare(link); err == nil && bad == nil {
		reading := slices.Concat(s.Run.Notices, s.Run.View.Warnings)
		s.adopt(next, false)
		s.Run.View.Rewrite, s.Run.Reading = nil, reading
		s.record(false)
	}
}

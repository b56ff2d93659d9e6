package state

import (
	"slices"
	"strconv"

	"simbias/core/experiment"
	"simbias/core/settings"
	"simbias/core/tour"
	"simbias/internal/protocol"
)

// Stop is the place in the tour, if Touring.
func (l Look) Stop() tour.Stop {
	return tour.At(l.Text("tour"), tour.Beat(l.Int("beat")), l.Int("short") == 1)
}

// A Tour is the way through the steps. It has the next figures computed while the user reads.
type Tour struct {
	s *State
	// left is the stop that was last on screen.
	left *tour.Stop
	// prepared has the links that have been asked for since then.
	prepared  []string
	preparing bool
}

func (t *Tour) follow() {
	if t.s.Look.Touring() {
		t.left, t.prepared = new(t.s.Look.Stop()), nil
		t.prepare()
	}
}

// Entrance is where the tour was left, if it was, or else its start.
func (t *Tour) Entrance() (stop tour.Stop, resumes bool) {
	if t.left == nil {
		return tour.Stops(false)[0], false
	}
	_, goesOn := t.left.After(1)
	if !goesOn {
		return tour.Stops(t.left.Short)[0], false
	}
	return *t.left, true
}

// Address is that of a stop. What the user has done to the figure lasts for as long as the figure does.
func (t *Tour) Address(stop tour.Stop) string {
	link := stop.Exhibit().Settings()
	if look := t.s.Look; look.Touring() && look.Stop() != stop && look.Stop().Exhibit().Link == stop.Exhibit().Link {
		link = t.s.Setup.Link
	}
	short := "0"
	if stop.Short {
		short = "1"
	}
	values, _ := t.s.Look.With(settings.Query{{Key: "tour", Value: stop.Name}, {Key: "beat", Value: strconv.Itoa(int(stop.Beat))}, {Key: "short", Value: short}})
	return Look{values}.Address(link)
}

// Exhibit returns the step's, if the page is in the tour and shows that figure.
func (t *Tour) Exhibit() (e tour.Exhibit, ok bool) {
	if !t.s.Look.Touring() {
		return e, false
	}
	e = t.s.Look.Stop().Exhibit()
	link := e.Settings()
	return e, link.Experiment == t.s.Setup.Spec.Name && link.Query.Get(experiment.FigureKey) == t.s.Setup.Values.Text(experiment.FigureKey) && t.s.Setup.Grid() == nil
}

// Strayed reports whether the figure is no longer the one that the step speaks of.
func (t *Tour) Strayed() bool {
	e, ok := t.Exhibit()
	if !ok {
		return true
	}
	own, err := t.s.Setup.Spec.Resolve(e.Settings().Query)
	return err != nil || len(own.Differences(t.s.Setup.Values)) > 0
}

// prepare asks for the next two figures, one at a time, once the one on screen is done.
func (t *Tour) prepare() {
	if !t.s.Look.Touring() || t.preparing || t.s.Run.State != experiment.Done {
		return
	}
	stop := t.s.Look.Stop()
	links := []string{stop.Exhibit().Link}
	for next, ok := stop.After(1); ok && len(links) < 3; next, ok = next.After(1) {
		if link := next.Exhibit().Link; !slices.Contains(links, link) {
			if links = append(links, link); slices.Contains(t.prepared, link) {
				continue
			}
			request := t.s.Run.request(protocol.Prepare)
			request.Link, request.Files, t.prepared, t.preparing = link, nil, append(t.prepared, link), true
			t.s.Run.Ask(request, nil, func(protocol.Reply, protocol.Blob, error) {
				t.preparing = false
				t.prepare()
			})
			return
		}
	}
}

// Prepared reports whether the next figures are ready.
func (t *Tour) Prepared() bool { return t.s.Run.State == experiment.Done && !t.preparing }

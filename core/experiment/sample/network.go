package sample

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/model"
	"simbias/core/numeral"
	"simbias/core/sampler"
	"simbias/core/settings"
	"simbias/core/specimen"
	"simbias/internal/job"
)

var drawKey = settings.Key{Kind: settings.Count, Default: "1", Min: 1, Max: 1e13, Help: "The draw whose network is shown, counted from 1."}

// specimen returns the network of a draw.
func (p prior) specimen(number uint64) *specimen.Specimen {
	if p.isFile() {
		return specimen.Absent("A file holds outputs, and not the networks or other maps that gave them.")
	}
	return specimen.New("Random network number "+numeral.Whole(number+1), p.Spec(), 0, func(n *model.Network) {
		θ := make([]float32, len(n.W))
		sampler.Draw(n.Spec, p.seed, number, θ)
		n.Load(θ)
	})
}

// A source is the search for a draw that gave a function. Counts do not keep their draws, so these are made again.
type source struct {
	next  uint64 // the draw that gave it, or else the first that has not been tried
	found bool
}

type sourceInput struct {
	order
	function boolfn.Table
}

var sourceTask = job.Define("sample.source", func(in sourceInput, _ job.Reporter) (source, error) {
	network, err := sampler.Compile(in.Spec())
	if err != nil {
		return source{}, err
	}
	wanted, table, represent := slices.Clone(in.function.Words()), make([]uint64, network.Words()), func([]uint64) uint64 { return 1 }
	if in.group.Order() > 1 {
		represent = in.group.NewSearch().Represent
	}
	represent(wanted)
	for number := in.first; number < in.end; number++ {
		if err := network.Sample(in.seed, number, table); err != nil {
			return source{}, err
		}
		if represent(table); slices.Equal(table, wanted) {
			return source{number, true}, nil
		}
	}
	return source{next: in.end}, nil
})

var errFound = errors.New("found")

// addNetwork takes the search one round of jobs further, so that no question holds up the next.
func (r *run) addNetwork(c *job.Context, f boolfn.Table, in *experiment.Inspection) error {
	main := r.main
	if found := main.tally.Find(f); main.isFile() || found.Known && found.Count == 0 || main.specimen(0).W == nil {
		return nil
	}
	s, end := r.sources[f.String()], main.first+main.draws()
	first, each := max(s.next, main.first), uint64(max(1, jobMicroseconds/main.cost))
	err := sourceTask.Each(c, job.Batch[sourceInput, source]{
		Brief: true,
		Input: func(i int) (sourceInput, bool) {
			from := first + uint64(i)*each
			return sourceInput{order{main.prior, from, min(end, from+each)}, f}, !s.found && from < end && i < 2*c.Workers()
		},
		Merge: func(_ int, out source) error {
			if s = out; s.found {
				return errFound
			}
			return nil
		},
	})
	if err != nil && !s.found || main != r.main {
		return err
	}
	if r.remember(f, s); s.found {
		in.Network, in.Address = main.specimen(s.next), strconv.FormatUint(s.next+1, 10)
	} else if s.next < end {
		in.Searched = float64(s.next-main.first) / float64(main.draws())
	}
	return nil
}

func (r *run) remember(f boolfn.Table, s source) {
	if r.sources == nil || len(r.sources) > 1000 {
		r.sources = map[string]source{}
	}
	r.sources[f.String()] = s
}

// introduce makes the first draws one at a time, for a newcomer to see each network and its function.
func (r *run) introduce(c *job.Context) error {
	defer func() { r.introduced = "" }()
	for _, milliseconds := range []time.Duration{1900, 1400, 1000, 700, 500} {
		if !c.Introducing() || r.main.isFile() || r.main.draws() >= 5 {
			break
		}
		function, err := r.Step(c)
		if err != nil {
			return err
		}
		r.introduced = function
		c.Introduce(milliseconds * time.Millisecond)
	}
	return nil
}

// showNetwork adds the figure of one draw, and the way to the globe.
func (r *run) showNetwork(v *experiment.View) {
	number := r.plan.values.Uint64(experiment.NetworkKey) - 1
	if r.introduced != "" {
		number, v.JustDrawn = r.main.first+r.main.draws()-1, r.introduced
	}
	v.Network = r.main.specimen(number)
	v.Figures = append(v.Figures, v.Network.Outline())
	if !r.main.isFile() {
		v.Actions = []experiment.Action{{Label: "See why on the globe.", Help: "See how much of parameter space each function owns", Experiment: "map", Query: settings.Query{{Key: experiment.PresetKey, Value: "continents"}}}}
	}
}

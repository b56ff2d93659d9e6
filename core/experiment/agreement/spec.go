// Package agreement is the experiment that asks whether the Gaussian process is
// right: it sets how often finite networks give each labelling against the
// probability that the process gives it.
package agreement

import (
	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/gp"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/sampler"
	"simbias/core/settings"
	"slices"
)

func onCube(v settings.Values) bool { return v.Text("data") == dataset.Boolean }

// Spec is the experiment.
var Spec = &experiment.Spec{
	Name:  "agreement",
	Menu:  "Real widths",
	Topic: experiment.Checks,
	Title: "Does the theory of wide networks hold for narrow ones?",
	Blurb: "Draw real networks, count the functions they give, and set that against the theory, a Gaussian process.",
	Keys: slices.Concat([]settings.Key{
		{
			Name: "data", Label: "Data", Kind: settings.Choice, Default: dataset.Boolean,
			Choices: []string{dataset.Boolean, dataset.MNIST, dataset.Fashion, dataset.CIFAR10},
			Help:    "What the networks label: every Boolean input, or a few images.",
		},
		experiment.DataPath.WithHelp("The CIFAR-10 binary archive or one batch of it. Nothing leaves your machine.").
			ShownWhen(func(v settings.Values) bool { return v.Text("data") == dataset.CIFAR10 }),
		{
			Name: "n", Label: "Boolean inputs", Kind: settings.Count, Default: "5", Min: 1, Max: 7, When: onCube,
			Help: "The number of inputs of the Boolean functions.",
		},
		{
			Name: "m", Label: "Images", Kind: settings.Count, Default: "10", Min: 2, Max: 32,
			When: func(v settings.Values) bool { return !onCube(v) },
			Help: "The number of images that each network labels.",
		},
		{
			Name: "width", Label: "Widths", Kind: settings.Count, List: true, Default: "4,64", Min: 1, Max: 512,
			Help: "The units in each hidden layer. Give up to six, with commas, to compare them.",
		},
		experiment.Depth.WithDefault("2"),
	}, experiment.LayerKeys(false), []settings.Key{
		experiment.SigmaW.WithDefault("2").Folded(),
		experiment.SigmaB.WithDefault("0.5").Folded(),
		{
			Name: "draws", Label: "Draws", Kind: settings.Count, Default: "200000", Min: 100, Max: 1e8,
			Help: "The number of networks drawn at each width.",
		},
		experiment.Method.Folded(),
	}),
	Presets: []experiment.Preset{
		{Name: "boolean", Title: "Boolean functions", Query: "data=boolean", Help: "Narrow networks stray from the diagonal, and wide ones come close."},
		{Name: "images", Title: "Ten images", Query: "data=mnist&sigma-b=0.2", Help: "The 1,024 ways to label ten digits."},
		{Name: "widths", Title: "Wider and wider", Query: "data=mnist&sigma-b=0.2&width=2,8,32,128&draws=1e5&figure=gap", Help: "The gap closes as the layers widen."},
		{Name: "exact", Title: "Without EP's error", Query: "data=boolean&n=3&method=exact", Help: "With the exact method, only width and chance keep points off the diagonal."},
	},
	Variation: variation,
	New:       newRun,
}

const maxWidths = 6

func newRun(v settings.Values, env experiment.Env) (experiment.Run, error) {
	widths := v.Ints("width")
	if len(widths) == 0 || len(widths) > maxWidths {
		return nil, invalid.Errorf("width", "give 1 to %d widths, not %d", maxWidths, len(widths))
	}
	r := &run{
		settings: v, env: env, draws: v.Uint64("draws"), method: gp.Method(v.Text("method")), fits: map[labelling]fit{},
		seed: v.Uint64("seed"), cube: onCube(v),
	}
	inputs := model.Flat(v.Int("n"))
	if !r.cube {
		inputs = model.Shape(dataset.ShapeOf(v.Text("data")))
	}
	for _, width := range widths {
		if width*width*v.Int("depth") > sampler.MaxParameters/2 {
			return nil, invalid.Errorf("width", "%d layers of %d units are too many weights; lower width or depth", v.Int("depth"), width)
		}
		design := experiment.ReadNetwork(v, inputs, width)
		if err := design.Check(); err != nil {
			return nil, err
		}
		r.samples = append(r.samples, &sample{width: width, net: design.Spec(), counts: map[labelling]uint64{}})
	}
	if r.cube {
		return r, nil
	}
	r.request = dataset.Request{Name: v.Text("data"), Train: v.Int("m"), Test: 1, Random: true, Seed: r.seed}
	if r.request.Name == dataset.CIFAR10 {
		r.request.Path = v.Text("data-path")
	} else {
		r.request.Random = false // The first images cost one small download.
	}
	return r, r.request.Check()
}

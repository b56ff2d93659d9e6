// Package globe is the experiment map: a sphere through parameter space, coloured by the function that each point computes.
//
// Every point of the sphere is an exact draw from the prior, so the share of it
// that a function covers is, on average over spheres, that function's probability.
package globe

import (
	"math"
	"slices"
	"strings"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/sampler"
	"simbias/core/settings"
	"simbias/core/sphere"
	"simbias/core/train"
)

// Spec is the experiment.
var Spec = &experiment.Spec{
	Name:      "map",
	Menu:      "Globe",
	Title:     "Which functions own parameter space?",
	Blurb:     "Every point of this globe is one network, coloured by the function that it computes.",
	Keys:      slices.Concat(priorKeys(), ownKeys, experiment.GlobeKeys, experiment.NetworkKeys(placeKey)),
	Presets:   presets,
	New:       newRun,
	Variation: variation,
}

func priorKeys() []settings.Key {
	keys := slices.Clone(experiment.PriorKeys)
	for i, k := range keys {
		switch k.Name {
		case "shape":
			keys[i].Default = "4,8,1"
		case "sigma-b", "dist":
			keys[i].Advanced = true
		}
	}
	return keys
}

func learning(v settings.Values) bool { return v.Int("m") > 0 }

const maxDrift = 10_000

var ownKeys = []settings.Key{
	{
		Name: "color", Label: "Colour by", Kind: settings.Choice, Default: "function", Choices: []string{"function", "complexity"}, Local: true, Steers: true,
		Help: "Each function has a colour of its own, or the colour runs from dark for simple functions to light for complex ones.",
	},
	{
		Name: "m", Label: "Training examples", Kind: settings.Count, Default: "0", Max: 1 << boolfn.MaxInputs,
		Help: "How many inputs of the target are given, picked by the seed. Places that get one of them wrong turn grey.",
	},
	experiment.Target.WithDefault("half").WithHelp("The function to learn: bits, a formula such as x1 & !x2, or a name. The function half copies the last input.").ShownWhen(learning),
	{
		Name: "descents", Label: "Descents", Kind: settings.Count, Default: "0", Max: 1e5, When: learning, Advanced: true,
		Help: "How many times to run gradient descent on the globe, each from a random place.",
	},
	{
		Name: "darts", Label: "Darts", Kind: settings.Count, Default: "0", Max: 1e5, Advanced: true,
		Help: "How many random points to throw at the globe. Each is one random network.",
	},
	{
		Name: "globes", Label: "Globes to average", Kind: settings.Count, Default: "1", Min: 1, Max: 1e5, Advanced: true,
		Help: "One globe is one slice, whose shares scatter widely. Their mean over many globes is the probability of each function.",
	},
	{
		Name: "resolution", Label: "Resolution", Kind: settings.Count, Min: 8, Max: 2048, Advanced: true,
		Help: "Pixels across a hemisphere. If empty, the picture has 512, or fewer for a large network, and an average has at most 32.",
	},
	{
		Name: "drift", Label: "Drift", Kind: settings.Real, Default: "0", Max: maxDrift, Advanced: true,
		Help: "Moves smoothly from globe to globe. Each whole step replaces one of the three directions that span it.",
	},
}

var placeKey = settings.Key{
	Kind: settings.Text, Check: experiment.CheckPlace, Allowed: sphere.Written,
	Help: "The place whose network is shown. With training examples, gradient descent starts from it.",
}

const small = "bias-scale=fan-in&inputs=pm1&sigma-b=1.5"

var deepTanh = "activation=tanh&bias-scale=fan-in&sigma-b=0.5&resolution=384&shape=4," + strings.Repeat("16,", 7) + "1"

var presets = []experiment.Preset{
	{Name: "continents", Title: "Continents", Query: small + "&figure=globe", Help: "A few simple functions are continents, and the complex ones are slivers along their coasts."},
	{Name: "complexity", Title: "By complexity", Query: small + "&color=complexity&figure=globe", Help: "The same globe, dark where the function is simple and light where it is complex."},
	{Name: "darts", Title: "Darts", Query: small + "&darts=1000&figure=globe,darts", Help: "Random points land mostly on the continents, and counting them makes the rank plot."},
	{Name: "learn", Title: "Learning", Query: small + "&target=x4&m=4&figure=globe", Help: "Each training example greys out the places that get it wrong."},
	{Name: "paper", Title: "The paper's network", Group: "Other networks", Query: "shape=7,40,40,1&bias-scale=fan-in&figure=globe", Help: "With seven inputs the coasts hold hundreds of thousands of functions."},
	{Name: "ordered", Title: "Deep tanh, σw 1", Query: deepTanh + "&sigma-w=1&figure=globe", Help: "Seven tanh layers with small weights have continents too. Raise σw to shatter them."},
	{Name: "chaotic", Title: "Deep tanh, σw 6", Query: deepTanh + "&sigma-w=6&figure=globe", Help: "With large weights the same directions give noise, and no function is favoured much."},
	{Name: "table", Title: "Lookup table", Query: "net=table&shape=4,1&figure=globe", Help: "The unbiased learner. Its regions differ in size only by chance, and over many globes all are equal."},
}

var variation = experiment.Variation{Headlines: []experiment.Headline{
	{Name: "p_constant", Label: "Constant", Help: "The share of the area on which the function is always 0 or always 1."},
	{Name: "mean_lz", Label: "Mean complexity", Help: "The mean Lempel-Ziv complexity over the area."},
	{Name: "distinct", Label: "Functions", Log: true, Help: "The different functions that were found at the pixels."},
	{Name: "fit_area", Label: "Fitting area", Log: true, Help: "The share of the area that gets every training example right."},
}}

// A plan is the settings, read and checked against each other.
type plan struct {
	slice
	// side is the resolution of the picture, and meanSide that of the average.
	side, meanSide          int
	globes, darts, descents int
	lesson                  lesson
	byComplexity            bool
	lens                    sphere.Disc
	place                   string
	// flat says why the loss has no gradient, if it has none.
	flat error
}

func planOf(v settings.Values, env experiment.Env) (p plan, err error) {
	design := experiment.ReadNetwork(v, model.Shape{}, 0)
	if err := design.Check(); err != nil {
		return p, err
	}
	p = plan{
		slice: slice{Net: design.Spec(), Seed: v.Uint64("seed"), Drift: v.Float("drift")},
		side:  v.Int("resolution"), meanSide: v.Int("resolution"),
		globes: v.Int("globes"), darts: v.Int("darts"), byComplexity: v.Text("color") == "complexity",
		lens: sphere.Around(experiment.Camera(v)), place: v.Text(experiment.NetworkKey),
	}
	if err := sampler.Check(p.Net); err != nil {
		return p, err
	}
	if p.side == 0 {
		p.side = usualSide(p.Net)
		p.meanSide = min(p.side, 32)
	}
	if p.lesson.target, err = boolfn.ParseTarget(v.Text("target"), p.Net.Inputs.Len()); err != nil {
		return p, err
	}
	if n := p.length(); v.Int("m") > n {
		return p, invalid.Errorf("m", "%s is not allowed; the shape has %d different inputs, so use a whole number from 0 to %[2]d", invalid.Quote(v.Text("m")), n)
	}
	p.lesson.show(train.TrainingSet(p.length(), v.Int("m"), p.Seed, 0))
	if design.Net != "table" && len(design.Hidden) > 0 {
		p.flat = model.Spec{Inputs: design.Inputs, Layers: []model.LayerSpec{{Kind: model.Elementwise, Activation: design.Activation}}}.CheckGradient()
	}
	if learning(v) {
		if p.descents = v.Int("descents"); p.descents > 0 && p.flat != nil {
			return p, p.flat
		}
	}
	// At worst every pixel of the two hemispheres and the lens has a function of its own.
	bytes := 3 * float64(p.side*p.side) * float64(80+16*boolfn.WordsFor(p.length()))
	return p, env.Admit(bytes, "resolution", invalid.Quote(v.Text("resolution")), "a lower one")
}

// usualSide gives larger networks fewer pixels, so that none takes much longer than the paper's. Results depend on it.
func usualSide(s model.Spec) int {
	work := float64(max(64, int(1)<<s.Inputs.Len())) * float64(s.Products()+s.Values())
	return 8 * int(max(1, 64*math.Sqrt(min(1, 300e3/work))))
}

// Package plane is the experiment on labelled points in a square, where a function is a picture. It
// shows random networks, those of them that fit the points, and trained ones, with the bound that follows.
package plane

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"simbias/core/experiment"
	"simbias/core/experiment/bound"
	"simbias/core/figure"
	"simbias/core/gp"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/sampler"
	"simbias/core/settings"
	"simbias/core/train"
)

// Spec is the experiment.
var Spec = &experiment.Spec{
	Name:      "plane",
	Menu:      "Plane",
	Topic:     experiment.Learning,
	Title:     "Of all the networks that fit, which do you get?",
	Blurb:     "Place some points. Random networks that happen to fit them look much like trained ones.",
	Keys:      keys(),
	Presets:   presets,
	Variation: variation,
	New:       newRun,
}

func patterned(v settings.Values) bool {
	return v.Text(experiment.Points.Name) == experiment.PatternPoints && !readsFile(v)
}

func readsFile(v settings.Values) bool { return v.Text(experiment.DataPath.Name) != "" }
func isNetwork(v settings.Values) bool { return v.Text("net") == "fc" }
func trains(v settings.Values) bool    { return isNetwork(v) && v.Int("runs") > 0 }

func keys() []settings.Key {
	depth, points := experiment.Depth.WithDefault("2").ShownWhen(isNetwork), experiment.Points
	points.Clears = []string{experiment.DataPath.Name}
	file := experiment.DataPath.WithHelp("A CSV file of two features and a label. Nothing leaves your machine.").Folded()
	file.Choose = func(_ settings.Values, names []string) (settings.Query, bool) {
		return settings.Query{{Key: points.Name, Value: experiment.PatternPoints}}, len(names) == 1
	}
	var reading []settings.Key
	for _, k := range bound.Spec.Keys {
		if slices.Contains([]string{"label", "positive", "ignore", "keep", "header", "decimal"}, k.Name) {
			reading = append(reading, k.ShownWhen(readsFile))
		}
	}
	return slices.Concat([]settings.Key{
		{
			Name: "pattern", Label: "Pattern", Kind: settings.Choice, Default: "disc", Choices: patternNames(), When: patterned,
			Help: "The rule that labels the random points.",
		},
		{Name: "m", Label: "Number of points", Kind: settings.Count, Default: "60", Max: experiment.MaxPoints, When: patterned, Help: "How many random points the pattern labels."},
		{
			Name: "corruption", Label: "Label noise", Kind: settings.Real, Default: "0", Max: 1, When: patterned, Advanced: true,
			Help: "The chance that a label is replaced by a coin flip, on fresh points too.",
		},
		depth,
	}, experiment.LayerKeys(false), []settings.Key{
		experiment.SigmaW.WithDefault("2").ShownWhen(isNetwork),
		experiment.SigmaB.WithDefault("0.5").ShownWhen(isNetwork).Folded(),
		{
			Name: "average", Label: "Large picture", Kind: settings.Choice, Default: "fitting", Choices: []string{"fitting", "trained"}, Local: true, Steers: true,
			Help: "Which networks are averaged under the points: the random ones that fit, or the trained ones.",
		},
		{
			Name: "net", Label: "Learner", Kind: settings.Choice, Default: "fc", Choices: []string{"fc", "table"}, Advanced: true,
			Help: "A fully connected network, or a table with a parameter for each place, which is the unbiased learner.",
		},
		{
			Name: "fit", Label: "Fitting networks", Kind: settings.Choice, Default: "infinite", Choices: []string{"infinite", "guess"}, Advanced: true, When: isNetwork,
			Help: "They are drawn at infinite width, or finite ones are guessed until they fit, which needs few points.",
		},
		{
			Name: "width", Label: "Width", Kind: settings.Count, Default: "48", Min: 1, Max: 512, Advanced: true, When: isNetwork,
			Help: "The units in each hidden layer of the random, guessed and trained networks.",
		},
		{Name: "runs", Label: "Networks to train", Kind: settings.Count, Default: "12", Max: 100, Advanced: true, Help: "How many networks to train by Adam, each from its own start."},
		experiment.Init.WithDefault("prior").ShownWhen(trains),
		{Name: "rate", Label: "Learning rate", Kind: settings.Real, Default: "0.01", Min: 1e-6, Max: 100, Advanced: true, When: trains, Help: "The size of Adam's steps."},
		{
			Name: "epochs", Label: "Most epochs", Kind: settings.Count, Default: "1000", Min: 1, Max: 1e5, Advanced: true, When: trains,
			Help: "After this many passes over the points, a network that still makes a mistake counts as not fitted.",
		},
		points, file,
	}, reading, experiment.NetworkKeys(settings.Key{
		Kind: settings.Text, Default: "random:1", Check: checkAddress, Allowed: allowedAddresses, Help: "The small picture whose network is shown.",
	}))
}

const allowedAddresses = "random, guessed or trained, then a colon and a number from 1, such as trained:3"

func checkAddress(text string) (string, error) {
	wall, number, _ := strings.Cut(text, ":")
	if n, err := strconv.Atoi(number); err != nil || n < 1 || !slices.Contains([]string{"random", "guessed", "trained"}, wall) {
		return "", fmt.Errorf("%s is not allowed; use %s", invalid.Quote(text), allowedAddresses)
	}
	return text, nil
}

const fourPoints = "points=-0.6,0.5,1;-0.3,-0.6,1;0.5,0.4,0;0.6,-0.4,0"

var presets = []experiment.Preset{
	{Name: "disc", Title: "Disc", Group: "Points", Query: "pattern=disc", Help: "Blue inside a circle and orange outside."},
	{Name: "line", Title: "Line", Query: "pattern=line", Help: "The simplest pattern, which the fewest bits describe."},
	{Name: "xor", Title: "XOR", Query: "pattern=xor", Help: "Opposite corners have the same colour."},
	{Name: "spiral", Title: "Spiral", Query: "pattern=spiral&m=100", Help: "A harder pattern: far fewer random networks fit it."},
	{Name: "coins", Title: "Coin flips", Query: "pattern=coins&m=30", Help: "Networks fit these too, but there is nothing to learn and nothing is guaranteed."},
	{Name: "guess", Title: "Four points", Query: fourPoints + "&fit=guess", Help: "With so few points, plain guessing finds networks that fit."},
	{Name: "sin", Title: "Sine", Group: "Other learners", Query: "activation=sin&sigma-w=4", Help: "Random networks of sines draw blobs."},
	{Name: "chaotic", Title: "Chaotic tanh", Query: "activation=tanh&depth=10&sigma-w=6&width=24&rate=0.001", Help: "Ten tanh layers with large weights draw noise, before training and after."},
	{Name: "table", Title: "Unbiased", Query: "net=table", Help: "A lookup table fits every point, and is noise everywhere else."},
}

var variation = experiment.Variation{Headlines: []experiment.Headline{
	{Name: "bound", Label: "Bound", Help: "The PAC-Bayes bound on the true error of a random network that fits."},
	{Name: "log_pu", Label: "ln P(U)", Help: "The logarithm of the chance that a random network fits the points."},
	{Name: "gibbs_error", Label: "True error", Help: "The error on fresh points of a random network that fits."},
	{Name: "test_error", Label: "True error if trained", Help: "The mean error on fresh points of the trained networks that fitted."},
}}

// A learner is all that the pictures depend on but the points. It is plain data.
type learner struct {
	net   model.Spec
	table bool
	seed  uint64
}

// A plan is the settings, read and checked against each other.
type plan struct {
	learner
	values settings.Values
	dots   []figure.Dot
	// pattern has no name if the points are the user's.
	pattern  pattern
	guess    bool
	runs     int
	training train.Plan
	// untrained says why no network is trained, if none can be.
	untrained error
}

func planOf(v settings.Values) (p plan, err error) {
	design := experiment.ReadNetwork(v, model.Flat(2), v.Int("width"))
	design.Net = "fc"
	if err := design.Check(); err != nil {
		return p, err
	}
	p = plan{learner: learner{design.Spec(), !isNetwork(v), v.Uint64("seed")}, values: v, runs: v.Int("runs"), guess: isNetwork(v) && v.Text("fit") == "guess"}
	p.training = train.Plan{Net: p.net, Optimizer: train.Adam, FromPrior: v.Text("init") == "prior", Rate: v.Float("rate"), Batch: 32, MaxEpochs: v.Int("epochs"), Seed: p.seed}
	if patterned(v) {
		p.pattern = pattern{v.Text("pattern"), v.Float("corruption"), p.seed}
		p.dots = p.pattern.dots(0, v.Int("m"))
	} else if !readsFile(v) {
		p.dots, _ = experiment.ParsePoints(v.Text(experiment.Points.Name)) // checked on the way in
	} else if v.Text(experiment.Points.Name) != experiment.PatternPoints {
		return p, invalid.Errorf(experiment.DataPath.Name, "the points come from the key points or from a file; leave out one of them")
	}
	if p.table {
		return p, nil
	}
	if n := p.net.Parameters(); n > sampler.MaxParameters/8 {
		return p, invalid.Errorf("width", "%d layers of %d units are too many weights; lower width or depth", v.Int("depth"), v.Int("width"))
	}
	p.untrained = p.training.CheckNet()
	return p, cmp.Or(p.net.CheckRange(0x1p-100, 0x1p100), gp.Kernel(p.net).Check())
}

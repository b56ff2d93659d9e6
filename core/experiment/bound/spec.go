// Package bound is the experiment: the PAC-Bayes bound from a wide
// network's prior, beside the errors that it is meant to follow.
//
// A run is a grid of points, one for each data set, m and corruption. Each data set's
// kernel is computed once, since a smaller training set is the start of a larger one.
// Then every point is a job, and so is every network that is trained.
package bound

import (
	"slices"
	"strings"

	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/settings"
	"simbias/core/train"
)

// Spec describes the experiment.
var Spec = &experiment.Spec{
	Name:       "bound",
	Menu:       "Bounds",
	Topic:      experiment.Learning,
	Title:      "Does the prior alone predict how well a network generalizes?",
	Blurb:      "The chance that a random network fits the training set gives a bound on the error.",
	Keys:       keys,
	Presets:    presets,
	Variation:  variation,
	PinsFollow: []string{"data", "data-path", "label", "positive", "ignore", "keep", "categories", "header", "decimal", "target", "m", "corruption", "test", "subset", "delta", "runs"},
	New:        newRun,
}

const (
	defaultM = "1000"
	maxM     = 20_000
	// maxPageM is the paper's size, and as much as a tab's memory allows a CNN.
	maxPageM     = 10_000
	maxPoints    = 500
	maxTrainings = 5_000
	maxFilters   = 256
)

func uses(names ...string) func(settings.Values) bool {
	return func(v settings.Values) bool {
		return slices.ContainsFunc(v.Texts("data"), func(name string) bool { return slices.Contains(names, name) })
	}
}

func isDense(v settings.Values) bool { return v.Text("net") == "fc" }
func trains(v settings.Values) bool  { return v.Int("runs") > 0 }

var keys = slices.Concat([]settings.Key{
	{
		Name: "data", Label: "Data", Kind: settings.Choice, List: true, Default: dataset.MNIST, Choices: dataset.Names,
		Help: "One data set or several. For images the label is 1 for classes 5 to 9. Choose file for your own CSV or IDX files.",
	},
	dataPathKey(),
	{
		Name: "label", Label: "Label column", Kind: settings.Text, When: uses(dataset.File), Clears: []string{"positive"},
		Allowed: "the heading of a column, or its number from 1",
		Help:    "The column of your CSV file that holds the classes, by heading or number. If empty it is guessed, and the guess is shown.",
	},
	{
		Name: "positive", Label: "Label 1 classes", Kind: settings.Text, When: uses(dataset.File),
		Allowed: "classes of the file, separated by commas",
		Help:    "The classes of your file that get label 1; the later half in sorted order if empty.",
	},
	{
		Name: "ignore", Label: "Columns to ignore", Kind: settings.Text, When: uses(dataset.File), Advanced: true,
		Allowed: "headings or numbers of columns, separated by commas",
		Help:    "Columns of your CSV file that are not features. Dates and row numbers are left out anyway.",
	},
	{
		Name: "keep", Label: "Columns to keep", Kind: settings.Text, When: uses(dataset.File), Advanced: true, Optional: true,
		Allowed: "headings or numbers of columns, separated by commas",
		Help:    "Columns of your CSV file that are features although they would be left out, such as whole numbers that only rise.",
	},
	{
		Name: "categories", Label: "Columns of text", Kind: settings.Choice, Default: dataset.Categories[0], Choices: dataset.Categories,
		When: uses(dataset.File), Optional: true,
		Help: "With onehot, each value of a column of text becomes a feature of 0s and 1s. A table without other features is always read so.",
	},
	{
		Name: "header", Label: "Row of headings", Kind: settings.Count, Max: 1000, When: uses(dataset.File), Advanced: true, Optional: true,
		Help: "The row of your CSV file that has the headings, or 0 for none. If empty it is found from the rows.",
	},
	{
		Name: "scale", Label: "Feature scaling", Kind: settings.Choice, Default: dataset.Scales[0], Choices: dataset.Scales, When: uses(dataset.File), Advanced: true,
		Help: "Range maps each feature to 0–1, standard to mean 0 and spread 1, and pixels divides by 255. Auto picks pixels or range.",
	},
	{
		Name: "decimal", Label: "Decimal mark", Kind: settings.Choice, Default: dataset.Decimals[0], Choices: dataset.Decimals, When: uses(dataset.File), Advanced: true,
		Help: "Needed only if the numbers of your CSV file can be read both ways, as 1,234 can.",
	},
	experiment.Target.WithDefault("x1 & !x2 | x3").ShownWhen(uses(dataset.Boolean)),
	{
		Name: "net", Label: "Network", Kind: settings.Choice, Default: "fc", Choices: []string{"fc", "cnn"},
		Help: "Fully connected, or the paper's convolutional network of four ReLU layers.",
	},
	{
		Name: "m", Label: "Training size m", Kind: settings.Count, List: true, Default: defaultM, Min: 2, Max: maxM,
		Help: "The size of the training set. Several sizes give a learning curve. The page goes up to 10,000.",
	},
	{
		Name: "corruption", Label: "Label corruption", Kind: settings.Real, List: true, Default: "0", Max: 1,
		Help: "The chance that a label is replaced by a coin flip, in the test set too. At 1 the labels are random.",
	},
	{
		Name: "runs", Label: "Networks to train", Kind: settings.Count, Default: "0", Max: 100,
		Help: "How many real networks to train at each point, until they get every training example right.",
	},
	{
		Name: "width", Label: "Width", Kind: settings.Count, Min: 1, Max: 4096, When: trains,
		Help: "Units or filters in each layer of a trained network; 256 units or 8 filters if empty. The paper has 784 units or 200 filters.",
	},
	experiment.Depth.ShownWhen(isDense),
}, experiment.LayerKeys(true), []settings.Key{
	experiment.SigmaW.Folded(),
	experiment.SigmaB.Folded(),
	experiment.Likelihood.Folded(),
	experiment.Method.Folded(),
	{
		Name: "test", Label: "Test examples", Kind: settings.Count, Default: "1000", Max: 10_000, Advanced: true,
		Help: "How many other examples the errors are measured on, if there are that many. With 0 only the bound is computed.",
	},
	{
		Name: "subset", Label: "Which examples", Kind: settings.Choice, Default: "random", Choices: []string{"random", "first"}, Advanced: true,
		Help: "Training and test examples picked by the seed, or the first of each as in the paper.",
	},
	{
		Name: "delta", Label: "Risk δ", Kind: settings.Real, Default: "0.0009765625", Min: 1e-100, Max: 1, Advanced: true,
		Help: "The chance that the bound fails through an unlucky training set. The paper has 2⁻¹⁰.",
	},
	{
		Name: "optimizer", Label: "Optimizer", Kind: settings.Choice, Default: string(train.SGD), Choices: []string{string(train.SGD), string(train.Adam)},
		When: trains, Advanced: true,
		Help: "How the networks are trained, on batches of 32.",
	},
	{
		Name: "rate", Label: "Learning rate", Kind: settings.Real, Min: 1e-6, Max: 100, When: trains, Advanced: true,
		Help: "The size of a step; if empty, one that suits the data and the optimizer. The paper has 0.01, which takes longer.",
	},
	{
		Name: "epochs", Label: "Most epochs", Kind: settings.Count, Default: "2000", Min: 1, Max: 1e6, When: trains, Advanced: true,
		Help: "After this many passes over the training set, a network that still makes a mistake counts as not fitted.",
	},
	experiment.Init.ShownWhen(trains),
})

var presets = []experiment.Preset{
	{
		Name: "corruption", Title: "Spoil the labels",
		Help:  "Digits and clothes with more and more labels replaced by coin flips: the paper's main figure, on 1,000 images.",
		Query: "data=mnist,fashion&corruption=0,0.2,0.4,0.6,0.8,1",
	},
	{
		Name: "curve", Aliases: []string{"learning-curve"}, Title: "Learning curve",
		Help:  "The bound and the error fall together as the training set grows.",
		Query: "data=mnist,fashion&m=30,100,200,500,1000,2000",
	},
	{
		Name: "cnn", Title: "Convolutional",
		Help:  "The learning curve of the paper's four-layer convolutional network.",
		Query: "net=cnn&m=25,50,100,200,400,800&test=400",
	},
	{
		Name: "trained", Title: "Trained networks",
		Help:  "Networks trained by SGD, beside the bound that was computed without training any.",
		Query: "m=500&corruption=0,0.25,0.5,0.75,1&runs=3&figure=corruption,training",
	},
	{
		Name: "random-labels", Title: "Random labels",
		Help:  "One network fits true labels and coin flips perfectly, and generalizes only on the first.",
		Query: "corruption=0,1&runs=2&figure=training,corruption",
	},
	{
		Name: "table1", Title: "The paper's Table 1",
		Help:  "Its fully connected row at full size, 10,000 images, which takes a few minutes. Drop CIFAR-10 on the page to add it.",
		Query: "data=mnist,fashion&m=10000&sigma-w=10&sigma-b=10&likelihood=probit&subset=first&figure=paper",
	},
	{
		Name: "table1-cnn", Title: "Table 1, CNN",
		Help:  "Its convolutional row, which takes several times as long.",
		Query: "data=mnist,fashion&net=cnn&m=10000&test=500&likelihood=probit&subset=first&figure=paper",
	},
	{
		Name: "boolean", Title: "A Boolean function",
		Help:  "The bound for a simple function of seven bits. Try parity in its place.",
		Query: "data=boolean&depth=2&m=8,16,24,32,48,64,80,96,112",
	},
	{
		Name: "priors", Title: "Choose a prior",
		Help:  "The bound over σw and σb. Picking the best of these priors has a price, which the corrected bound pays.",
		Query: "m=300&test=300&depth=2&subset=first&figure=bound,corrected_bound&vary=sigma-w:0.5;1;2;4;8~sigma-b:0;0.1;0.3;1;3",
	},
}

func dataPathKey() settings.Key {
	k := experiment.DataPath.ShownWhen(uses(dataset.CIFAR10, dataset.File))
	k.Also = experiment.PinnedFiles
	k.Clears = []string{"label", "positive", "ignore", "keep", "header"}
	k.Choose = func(v settings.Values, names []string) (settings.Query, bool) {
		changes, ok := experiment.DataPath.Choose(v, names)
		if strings.HasPrefix(v.Text(experiment.PresetKey), "table1") && changes.Get("data") == dataset.CIFAR10 {
			changes = changes.Set("data", v.Text("data")+","+dataset.CIFAR10) // it completes the row
		}
		return changes, ok
	}
	return k
}

package tour

// What several exhibits share.
const (
	trainedPlane = "plane?average=trained&figure=plane&"
	globe        = "map?preset=continents&figure=globe"
	paperNetwork = "sample?preset=uniform&draws=2e5&"
	// place lies well inside the region of x4 on that globe.
	place = "&network=-107,43"
)

var (
	trainedError = []Rename{{"True error if", "Wrong on new points"}}
	fitArea      = []Rename{{"Fits the examples", "of the map stays lit"}, {"Error on unseen", "Mean error on unseen inputs"}}
	guaranteed   = []Rename{{"Random networks that fit", "Random networks that fit"}, {"Bound", "Bound"}, {"True error if", dropped}, {"True error", "True error"}}
	boundAndTrue = []Rename{{"Bound with", dropped}, {"Bound", "Bound"}, {"True error", "True error"}}
	optimizers   = []Rename{{"Unbiased", "Coin flips"}, {"sgd", "Gradient descent"}, {"adam", "Adam"}, {"advsgd", "Adam on hard examples"}, {"guess", "Guessing"}}
)

// Steps is the tour. Each claim about a number has a test against its figure.
var Steps = []Step{
	{
		Name: "fits", Title: "Many networks fit the same points",
		Claim:  "Each small picture is a network that was trained until it *fit* the 15 points, which means that it gives each its right colour. Away from the points they differ, yet all draw plain, smooth shapes.",
		Brief:  "Each small picture is a network that was trained until it *fit* the 15 points, which means that it gives each its right colour. Any scribble could do that, yet all draw plain, smooth shapes. Why?",
		Figure: Exhibit{Link: trainedPlane + "m=15", Title: "Click or tap to add a point", Walls: []int{2}, Tools: true},

		Question: "The points are blue inside a circle. Give the networks 100 of them. What happens?",
		Options:  []string{"They all find the circle", "Each finds a shape of its own"},
		Answer:   "They all find nearly the same circle, and get fewer than one new point in ten wrong. To be right on new points is to *generalize*.",
		Proof:    Exhibit{Link: trainedPlane + "m=100", Title: "The same networks on 100 points", Walls: []int{2}, Stats: trainedError, Tools: true},
	},
	{
		Name: "nonsense", Title: "A network can fit even nonsense",
		Claim:  "Here coin flips chose the colours. The networks still fit every point, and on new points they are wrong half the time. So fitting alone proves nothing.",
		Figure: Exhibit{Link: trainedPlane + "pattern=coins&m=20", Title: "Colours from coin flips", Walls: []int{2}, Stats: trainedError},

		Question: "A *lookup table* just stores an answer for each place, so it fits any points too. Train it on the circle. What does it draw?",
		Options:  []string{"The circle", "Noise"}, Right: 1,
		Answer: "It fits all 100 points, and is noise everywhere else. So something in a network must prefer plain shapes. Let us look inside one.",
		Proof:  Exhibit{Link: trainedPlane + "m=100&net=table", Title: "Lookup tables on the circle", Walls: []int{2}, Stats: trainedError},
	},
	{
		Name: "network", Title: "A network is weights, and gives a function",
		Claim:  "This small network has four inputs that are each on or off, which makes 16 cases. Its answers to all 16 are its *function*. Each line is a weight: blue is positive and orange is negative.",
		Figure: Exhibit{Link: "map?preset=continents&figure=network" + place, Title: "Point at a case, or drag a weight", Tools: true},

		Question: "Nudge every weight a little, at random. Does the function change?",
		Options:  []string{"Nearly always", "Usually not"}, Right: 1,
		Answer: "Most of the nudged copies give exactly the same 16 answers. Many different weights give one function, and some functions get far more than others.",
		Proof:  Exhibit{Link: "map?preset=continents&figure=network&noise=0.16" + place, Title: "The same network with nudged weights", Tools: true},
	},
	{
		Name: "globe", Title: "Simple functions own most of the map",
		Claim:  "All the ways to set the weights make up *parameter space*. This globe is one slice through it: each point is a network, coloured by its function. Of 65,536 possible functions, the two simplest own half of this slice.",
		Brief:  "Each point of this globe is a small network, coloured by its *function*: its answers to all inputs. It is one slice through *parameter space*, all the ways to set the weights. Of 65,536 functions, the two simplest own half of it.",
		Figure: Exhibit{Link: globe, Title: "Two halves of one globe", Tools: true, Actions: []string{"Another globe"}},

		Question: "Take a small patch of the coast between the continents, and magnify it. What is there?",
		Options:  []string{"Two or three regions", "Dozens of regions"}, Right: 1,
		Answer: "The lens alone holds dozens. Hundreds of functions crowd along the coasts, and nearly all of them own less than a hundredth of the globe.",
		Proof:  Exhibit{Link: globe + "&zoom=3", Title: "A lens on the coast", Tools: true},
	},
	{
		Name: "darts", Title: "Random weights are darts",
		Claim:  "A *random network* has weights picked by chance, like a dart thrown at the globe. Area is probability, so about half of the darts land on the two simplest functions.",
		Figure: Exhibit{Link: globe + "&darts=300", Title: "Each white dot is a dart", Actions: []string{"More darts"}},

		Question: "Count the darts on each function, and put the counts in order. What do they look like?",
		Options:  []string{"About equal", "A few large and many tiny"}, Right: 1,
		Answer: "A function's *rank* is its place in that order. The first two get a quarter of the darts each, and most get under one in a hundred. Both axes are logarithmic.",
		Proof:  Exhibit{Link: "map?preset=continents&figure=darts&darts=300", Title: "Each dot is a function that was hit", Actions: []string{"More darts"}},
	},
	{
		Name: "favourites", Title: "Larger networks have favourites too",
		Claim: "With seven inputs there are over 10³⁸ functions, so by chance none should come up twice. Yet two come up one time in ten each, and the rest fall along *Zipf's law*: ten times the rank, a tenth of the probability.",
		Figure: Exhibit{
			Link: paperNetwork + "figure=rank", Title: "The paper's network, drawn 200,000 times",
			Series: []Rename{{"Zipf", "Zipf's law"}, {"Drawn twice", "Functions drawn twice or more"}},
		},

		Question: "Make all the weights twenty times as large. What happens to the curve?",
		Options:  []string{"It flattens", "Almost nothing", "It steepens"}, Right: 1,
		Answer: "The two curves lie on top of each other. In a network of this kind, larger weights make the output larger but hardly change on which side of 0 it falls.",
		Proof: Exhibit{
			Link: paperNetwork + "figure=rank&pins=preset:uniform~sigma-w:28.2842712~sigma-b:28.2842712", Title: "Small and large weights",
			Series: []Rename{{"σw 1.4", "As before"}, {"σw 28", "Twenty times as large"}},
		},
	},
	{
		Name: "simple", Title: "Probable means simple",
		Claim: "A function's *complexity* is how hard its list of answers is to compress. The top right is empty: no function is both probable and complex. This preference of networks is called *simplicity bias*.",
		Figure: Exhibit{
			Link: paperNetwork + "figure=simplicity", Title: "Each dot is a function", X: "Complexity", Y: "Probability",
			Series: []Rename{{"Drawn twice", "Functions drawn twice or more"}},
		},

		Question: "Coin flips have a complexity near 150. What is that of a random network, on average?",
		Options:  []string{"Under 75", "About 120", "About 150"},
		Answer:   "It is about 60, and the two hardly overlap. Nearly all possible functions are like coin flips, and a network almost never gives one.",
		Proof:    Exhibit{Link: paperNetwork + "figure=lz", Title: "Random networks against coin flips", X: "Complexity", Y: "Share of the functions drawn", Stats: []Rename{{"Mean complexity", "Mean complexity of the random networks"}}},
	},
	{
		Name: "learning", Title: "Learning is landing in what is left",
		Claim:  "Each *training example* is one input with its right answer, and it greys out the networks that get it wrong. After three, the largest lit region on this globe is the right function, which gets the *unseen* inputs right too.",
		Brief:  "Each *training example* is one input with its right answer, and it greys out the networks that get it wrong. After three, the largest lit region on this globe is the right function, which gets the *unseen* inputs right too.",
		Figure: Exhibit{Link: globe + "&m=3", Title: "Learning to copy input x4", Stats: fitArea, Actions: []string{"Add an example"}},

		Question: "Give it 8 of the 16 cases. There are still 256 functions that fit. How is the lit area shared among them?",
		Options:  []string{"About equally", "Very unequally"}, Right: 1,
		Answer: "Here the right function has over nine tenths of what is left. This globe is a lucky one. Over many it has about a third, which is still far more than 1 in 256.",
		Proof:  Exhibit{Link: globe + "&m=8", Title: "After eight examples", Stats: fitArea, Actions: []string{"Add an example"}},
	},
	{
		Name: "guarantee", Title: "That gives a guarantee",
		Claim:  "These random networks, of *infinite width*, fit without any training. Their *true error* is their share of mistakes on new points. From the chance of such a fit alone, a theorem gives a *bound* that this error stays under.",
		Brief:  "These *random networks*, of *infinite width*, happen to fit without any training. Their *true error* is their share of mistakes on new points. From the chance of such a fit alone, a theorem gives a *bound* that this error stays under.",
		Figure: Exhibit{Link: "plane?figure=plane&runs=0&m=100", Title: "Random networks that happen to fit", Walls: []int{1}, Stats: guaranteed, Controls: []Rename{{"m", "Number of points"}}},

		Question: "Let coin flips choose the colours. What does the bound promise then?",
		Options:  []string{"The same", "Nothing useful"}, Right: 1,
		Answer: "Vastly fewer random networks fit, so the bound rises above one half, which any coin achieves. It tells a pattern from nonsense without seeing a single new point.",
		Proof:  Exhibit{Link: "plane?figure=plane&runs=0&m=100&pattern=coins", Title: "The same on coin flips", Walls: []int{1}, Stats: guaranteed},
	},
	{
		Name: "images", Title: "It holds on real images",
		Claim:  "The task is to tell handwritten digits 0 to 4 from digits 5 to 9. At every size the true error is under the bound, and the two fall together. With 2,000 images the bound is under 0.3.",
		Brief:  "The task is to tell handwritten digits 0 to 4 from digits 5 to 9. The true error stays under the bound, and the two fall together. Networks *generalize*, or get new examples right, because simple functions own most of the map.",
		Figure: Exhibit{Link: "bound?m=50,100,200,500,1000,2000&figure=curve", Title: "Handwritten digits, at infinite width", X: "Training examples", Y: "Share of mistakes", Series: boundAndTrue, Images: 10},

		Question: "Let coin flips replace more and more of the right answers. What does the bound do?",
		Options:  []string{"It rises with the error", "It stays where it is"},
		Answer:   "It rises with the true error, and stays above it. A bound that only counted the weights would be the same for all of these tasks.",
		Proof: Exhibit{
			Link: "bound?corruption=0,0.25,0.5,0.75,1&figure=corruption", Title: "1,000 digits with spoiled answers",
			X: "Share of answers replaced by coin flips", Y: "Share of mistakes", Series: boundAndTrue,
		},
	},
	{
		Name: "training", Title: "Training picks much as chance would",
		Claim: "The bound is about random networks that happen to fit, and real ones are trained. But the two kinds look alike, and their errors on new points are within a few percent.",
		Figure: Exhibit{
			Link: "plane?figure=plane&pattern=xor", Title: "Without training and with it", Walls: []int{1, 2},
			Stats: []Rename{{"True error if", "Error of trained ones"}, {"True error", "Error of those that fit"}}, Controls: []Rename{{"pattern", "Pattern"}},
		},

		Question: "Train the paper's network 600 times, and count how often it ends with each function. Does chance predict those counts?",
		Options:  []string{"Roughly, yes", "Not at all"},
		Answer:   "The dots gather along the diagonal, with wide scatter: what chance favours, training finds often. The paper assumes this, and it is evidence and not proof.",
		Proof: Exhibit{
			Link: "compare?sets=20&runs=30&figure=scatter", Title: "Each dot is a function that training found", X: "How often training found it", Y: "How often chance would",
			Series: []Rename{{"Equal", "Equally often"}, {"Functions found", "Found twice or more"}, {"The target", "The right function"}},
		},
	},
	{
		Name: "optimizers", Title: "The optimizer is not the secret",
		Claim: "An *optimizer* is a way to train. Here three of them each see half of a function's cases. They do about equally well: simple functions are learned, and on the most complex one all are as bad as a coin.",
		Figure: Exhibit{
			Link: "learn?target=lz84&runs=10&sweep=5&figure=error", Title: "Three optimizers on five functions",
			X: "Complexity of the function to learn", Y: "Error on unseen inputs", Series: optimizers,
		},

		Question: "Do not train at all: just guess random networks until one fits. How well does that one generalize?",
		Options:  []string{"About as well", "Like a coin"},
		Answer:   "Guessing is slow, so here every learner gets only eight examples, and all err often. But guessing does as well as training: the lines lie together. So the credit goes to the network itself.",
		Proof: Exhibit{
			Link: "learn?preset=guess&runs=20&figure=error", Title: "Guessing beside training, on eight examples",
			X: "Complexity of the function to learn", Y: "Error on unseen inputs", Series: optimizers,
		},
	},
	{
		Name: "limits", Title: "Where the story stops",
		Claim:  "Not every network has simplicity bias. This one is deep, has large weights and squashes its sums with tanh, which makes it *chaotic*: no function owns even a hundredth of its globe. Make the weights smaller to bring the continents back.",
		Figure: Exhibit{Link: "map?preset=chaotic&resolution=256&figure=globe", Title: "Seven layers with large weights", Controls: []Rename{{"sigma-w", "Size of the weights"}}},

		Question: "Train chaotic networks on the circle until they fit. Do they generalize?",
		Options:  []string{"Yes, training finds the circle", "No, they draw noise"}, Right: 1,
		Answer: "They fit, and are wrong on more than four new points in ten. Networks generalize when their parameter space favours simple functions, and the world is simple too.",
		Proof:  Exhibit{Link: trainedPlane + "preset=chaotic&m=30&runs=8", Title: "Chaotic networks that fit the circle", Walls: []int{2}, Stats: trainedError},
	},
}

package plane

import (
	"errors"
	"math/rand/v2"
	"slices"

	"simbias/core/figure"
	"simbias/core/gp"
	"simbias/core/model"
	"simbias/core/sampler"
	"simbias/core/train"
	"simbias/internal/job"
)

const (
	// side is the number of pixels across a picture.
	side = 48
	// wallSize is the most pictures that a wall shows at once.
	wallSize = 12
	// spare is the number of pictures that take turns on the first wall, and that are averaged on the second.
	spare = 4 * wallSize
)

var pixels = model.Square(side)

func bitsOf(labels []bool) string {
	bits := make([]byte, len(labels))
	for i, one := range labels {
		if bits[i] = '0'; one {
			bits[i] = '1'
		}
	}
	return string(bits)
}

func pixelOf(d figure.Dot) int {
	return min(side-1, int((1-d.Y)/2*side))*side + min(side-1, int((1+d.X)/2*side))
}

// withDots gives each pixel that holds a point the function's value at that very point, and not that at its centre.
func withDots(picture []bool, dots []figure.Dot, at []bool) string {
	for i, d := range dots {
		picture[pixelOf(d)] = at[i]
	}
	return bitsOf(picture)
}

func paint(net *model.Network, dots []figure.Dot) string {
	labels, _ := net.Predict(slices.Concat(pixels, examples(dots).X), 256)
	return withDots(labels[:side*side], dots, labels[side*side:])
}

// draw loads a network with a draw from its prior.
func (l learner) draw(net *model.Network, number uint64, θ []float32) {
	sampler.Draw(l.net, l.seed, number, θ)
	net.Load(θ)
}

// noise is a random table that has been told the labels of the points.
func (l learner) noise(number uint64, dots []figure.Dot) string {
	random, picture := rand.New(rand.NewPCG(l.seed, (number+3)*0x9e3779b97f4a7c15)), make([]bool, side*side)
	for i := range picture {
		picture[i] = random.IntN(2) == 1
	}
	return withDots(picture, dots, examples(dots).Y)
}

type randomInput struct {
	learner
	number uint64
}

var randomTask = job.Define("plane.random", func(in randomInput, _ job.Reporter) (string, error) {
	if in.table {
		return in.noise(in.number, nil), nil
	}
	net := model.New(in.net)
	in.draw(net, in.number, make([]float32, len(net.W)))
	return paint(net, nil), nil
})

// Functions at infinite width are drawn on a grid of this many nodes across, from edge to edge, and interpolated between them.
const nodes = 32

func node(i int) (x, y float32) {
	return float32(2*(i%nodes)+1-nodes) / (nodes - 1), float32(nodes-1-2*(i/nodes)) / (nodes - 1)
}

// upright returns where node j goes under the turn or mirror of the square that takes node i to the eighth where column ≤ row < nodes/2.
func upright(i, j int) int {
	column, row, x, y := i%nodes, i/nodes, j%nodes, j/nodes
	if column >= nodes/2 {
		column, x = nodes-1-column, nodes-1-x
	}
	if row >= nodes/2 {
		row, y = nodes-1-row, nodes-1-y
	}
	if column > row {
		x, y = y, x
	}
	return y*nodes + x
}

// jointKernel is that of the points and then the nodes. It is the same under turns and mirrors, so an eighth of the nodes' rows give them all.
func (q question) jointKernel() (gp.Matrix, error) {
	kernel, seen := gp.Kernel(q.net), examples(q.dots).X
	var grid, eighth []float32
	rowOf := map[int]int{}
	for i := range nodes * nodes {
		x, y := node(i)
		if grid = append(grid, x, y); upright(i, i) == i {
			rowOf[i], eighth = len(rowOf), append(eighth, x, y)
		}
	}
	m, joint := len(q.dots), gp.NewMatrix(len(q.dots)+nodes*nodes)
	among, err := kernel.Block(eighth, grid)
	if err != nil {
		return joint, err
	}
	across, err := kernel.Block(slices.Concat(seen, grid), seen)
	for i := range joint.N {
		row := joint.Row(i)
		if copy(row, across[i*m:(i+1)*m]); i >= m {
			from := among[rowOf[upright(i-m, i-m)]*nodes*nodes:]
			for j := range row[m:] {
				row[m+j] = from[upright(i-m, j)]
			}
		}
	}
	return joint, err
}

// between interpolates the values at the nodes.
func between(values []float64, x, y float64) float64 {
	u, v := (1+x)/2*(nodes-1), (1-y)/2*(nodes-1)
	column, row := min(int(u), nodes-2), min(int(v), nodes-2)
	u, v, values = u-float64(column), v-float64(row), values[row*nodes+column:]
	return (1-v)*((1-u)*values[0]+u*values[1]) + v*((1-u)*values[nodes]+u*values[nodes+1])
}

var fittingTask = job.Define("plane.fitting", func(q question, _ job.Reporter) (pictures []string, err error) {
	if q.table {
		for number := range uint64(spare) {
			pictures = append(pictures, q.noise(spare+number, q.dots))
		}
		return pictures, nil
	}
	joint, err := q.jointKernel()
	if err != nil {
		return nil, err
	}
	draws, err := gp.Draw(joint, examples(q.dots).Y, spare, q.seed)
	if errors.Is(err, gp.ErrNotConverged) {
		return nil, nil
	}
	for _, f := range draws {
		picture, at := make([]bool, side*side), make([]bool, len(q.dots))
		for i := range picture {
			picture[i] = between(f[len(at):], float64(pixels[2*i]), float64(pixels[2*i+1])) > 0
		}
		for i := range at {
			at[i] = f[i] > 0
		}
		pictures = append(pictures, withDots(picture, q.dots, at))
	}
	return pictures, err
})

func (q question) fittingSeconds() float64 {
	const grid = nodes * nodes
	m := float64(len(q.dots))
	return gp.Kernel(q.net).Cost(grid*(grid/7+m)).Seconds + (grid+m)*(grid+m)*(grid+m)/1e11 + m*m*5e-6
}

// A guess is a draw that fits, with its number among all that were tried.
type guess struct {
	number  uint64
	picture string
}

type guessInput struct {
	question
	from, to uint64
}

// firstGuess keeps the guesses apart from the draws of the first wall.
const firstGuess = 1 << 32

var guessTask = job.Define("plane.guess", func(in guessInput, _ job.Reporter) (found []guess, err error) {
	net, seen := model.New(in.net), examples(in.dots)
	θ := make([]float32, len(net.W))
	for number := in.from; number < in.to && len(found) < wallSize; number++ {
		in.draw(net, firstGuess+number, θ)
		if labels, finite := net.Predict(seen.X, 64); finite && slices.Equal(labels, seen.Y) {
			found = append(found, guess{number, paint(net, in.dots)})
		}
	}
	return found, nil
})

// A pupil is a network in training, with its picture and its error on fresh points.
type pupil struct {
	train.Session
	picture    string
	freshError float64
}

type lessonInput struct {
	question
	pupil  train.Session
	epochs int
}

var trainTask = job.Define("plane.train", func(in lessonInput, _ job.Reporter) (pupil, error) {
	p := pupil{Session: in.pupil}
	if in.table { // each point's parameter goes its own way, and the others never move
		p.Outcome, p.picture, p.freshError = train.Fitted, in.noise(2*spare+p.Run, in.dots), 0.5
		return p, nil
	}
	p.Session = p.Advance(examples(in.dots), in.epochs)
	net := model.New(in.net)
	copy(net.W, p.W)
	if p.picture = paint(net, in.dots); p.Outcome == train.Fitted {
		fresh := in.pattern.fresh()
		labels, _ := net.Predict(fresh.X, 256)
		p.freshError = train.ErrorRate(labels, fresh.Y)
	}
	return p, nil
})

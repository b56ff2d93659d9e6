package gp

import (
	"math"
	"slices"

	"simbias/core/model"
	"simbias/core/vec"
)

// convolutional is a shortcut for the kernel of the paper's CNN: ReLU convolutions, and then one output.
//
// For each pair of images it follows the squared distance Kxx + Kyy - 2Kxy at
// every pixel, not Kxy. The biases cancel in a distance, so float32 is precise
// enough however large they are, and equal images stay at exactly 0. A loop runs
// over a whole map in one go: each row ends in a spare pixel, which a gain of 0
// turns into the padding of the next filter.
type convolutional struct {
	model.Shape     // of an image
	plane       int // length of one map
	layers      []convLayer
	// Maps are in units of their layer's typical variance. These undo that.
	outputWeight, outputBias float64
	gaps, scratch            []float32
	own, sums                []float64 // prepare's maps of variances
}

type convLayer struct {
	side, height, width int // rows are width+1 apart
	weight, bias        float64
	gain                []float32 // the next layer's weight inside height × width, 0 outside
	distance            []float32 // stays 0 past the length of gain, as padding
}

// A convImage is what the kernel needs of one image.
type convImage struct {
	planes   []float32 // one map for each channel
	spread   [][]float32
	variance float64
	signed   bool // has a negative pixel
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

func newConvolutional(s model.Spec) *convolutional {
	k := s.Inputs.Shape
	net := &convolutional{Shape: k, plane: roundUp(k.Len()/k.Channels, vec.MapBlock)}
	// A map holds twice a ReLU's covariance, so that a variance passes unchanged. The next weights make up for that.
	height, width, channels, unit := k.Height, k.Width, float64(k.Channels), 1.0
	for _, l := range s.Layers {
		switch weight, bias := l.Weight*l.Weight*channels*unit, l.Bias*l.Bias; l.Kind {
		case model.Convolution:
			if !l.Padded {
				height, width = height-l.Side+1, width-l.Side+1
			}
			channels, unit = float64(l.Units)/2, max(bias+weight*float64(l.Side*l.Side), 0x1p-1010)
			net.layers = append(net.layers, convLayer{side: l.Side, height: height, width: width, weight: weight / unit, bias: bias / unit})
		case model.Dense:
			net.outputWeight, net.outputBias = weight, bias
		}
	}
	room := net.plane + 2*k.Width + 8*vec.MapBlock
	for l := range net.layers {
		layer, gain := &net.layers[l], float32(1)
		if l+1 < len(net.layers) {
			gain = float32(net.layers[l+1].weight)
		}
		layer.gain = make([]float32, roundUp(layer.height*(layer.width+1)+vec.RowBlock, vec.MapBlock))
		layer.distance = make([]float32, room)
		for at := range layer.height * (layer.width + 1) {
			if at%(layer.width+1) < layer.width {
				layer.gain[at] = gain
			}
		}
	}
	net.gaps, net.scratch = make([]float32, room), make([]float32, room)
	net.own, net.sums = make([]float64, room), make([]float64, room)
	return net
}

// prepare follows one image's own variances through the layers.
func (net *convolutional) prepare(pixels []float32, im *convImage) {
	im.planes = slices.Grow(im.planes[:0], net.Channels*net.plane)[:net.Channels*net.plane]
	im.signed, im.spread = false, slices.Grow(im.spread[:0], len(net.layers))[:len(net.layers)]
	v := net.own
	clear(v)
	scale, share := math.Sqrt(net.layers[0].weight/float64(net.Channels)), 1/float64(net.Channels)
	for c := range net.Channels {
		plane := im.planes[c*net.plane:][:net.Height*net.Width]
		for at := range plane {
			p := float64(pixels[at*net.Channels+c])
			plane[at] = float32(scale * p)
			v[at] += p * p * share
			im.signed = im.signed || p < 0
		}
	}
	for l, layer := range net.layers {
		n, w := len(layer.gain), net.Width
		spread := slices.Grow(im.spread[l][:0], 2*n)[:2*n]
		area := layer.height * w
		addWindows(net.sums[:area], v, w, layer.side)
		clear(net.sums[area:])
		addWindows(v[:area], net.sums, 1, layer.side)
		for row := range layer.height {
			top := row * w
			for column, sum := range v[top : top+layer.width] {
				variance := layer.bias + layer.weight*sum
				v[top+column] = variance
				at, sd := row*(layer.width+1)+column, float32(math.Sqrt(variance))
				if spread[at], spread[n+at] = sd, 0; sd > 1e-18 {
					spread[n+at] = 1 / sd
				}
			}
			clear(v[top+layer.width : top+w])
		}
		clear(v[area:])
		im.spread[l] = spread
	}
	var total float64
	for _, x := range v {
		total += x
	}
	im.variance = net.outputBias + net.outputWeight*total
}

// addWindows is vec.WindowSums in float64.
func addWindows(dst, src []float64, step, size int) {
	copy(dst, src)
	for i := 1; i < size; i++ {
		vec.AddScaled64(dst, 1, src[i*step:])
	}
}

func (net *convolutional) pair(x, y *convImage) float64 {
	if x.variance == 0 || y.variance == 0 {
		return 0
	}
	d := net.gaps
	for at := 0; at < len(x.planes); at += net.plane {
		vec.SquaredGaps(d[:net.plane], x.planes[at:], y.planes[at:], at > 0)
	}
	n, stride := 0, net.Width
	for l := range net.layers {
		layer := &net.layers[l]
		gain := layer.gain
		n = len(gain)
		if layer.side == 2 {
			vec.WindowSums(layer.distance[:n], d, stride, 4)
		} else {
			vec.ColumnSums(net.scratch, d, layer.height, stride)
			vec.RowSums(layer.distance, net.scratch, layer.height, layer.width, stride)
			stride = layer.width + 1
		}
		if d = layer.distance; l == 0 && (x.signed || y.signed) {
			rectifySigned(d[:n], x.spread[l], y.spread[l], gain, net.scratch[:n])
		} else {
			vec.RectifyDistances(d[:n], x.spread[l], y.spread[l], gain)
		}
	}
	// Folding the map in five leaves few values for the slower sum in float64.
	fifth := roundUp(n, 5*vec.MapBlock) / 5
	vec.WindowSums(net.scratch[:fifth], d, fifth, 5)
	var total float64
	for ; fifth > 0; fifth -= 8 {
		b := (*[8]float32)(net.scratch[fifth-8:])
		total += float64(((b[0] + b[1]) + (b[2] + b[3])) + ((b[4] + b[5]) + (b[6] + b[7])))
	}
	return (x.variance + y.variance - net.outputWeight*total) / 2
}

// rectifySigned is vec.RectifyDistances for correlations of either sign, which only the first layer can meet.
// ReLU's covariance at -k is that at k less k/2, so a negative one is mirrored and the difference put back.
func rectifySigned(d, x, y, gain, excess []float32) {
	x, y, gain, excess = x[:2*len(d)], y[:2*len(d)], gain[:len(d)], excess[:len(d)]
	for i, distance := range d {
		over := distance - (float32(x[i]*x[i]) + float32(y[i]*y[i]))
		twice := over + math.Float32frombits(math.Float32bits(over)&^(1<<31)) // without a branch, which would be a coin flip
		d[i], excess[i] = distance-twice, twice
	}
	vec.RectifyDistances(d, x, y, gain)
	for i, twice := range excess {
		d[i] += float32(gain[i] * twice / 2)
	}
}

func (net *convolutional) variances(x []float32) (v []float64) {
	var im convImage
	for pixels := range slices.Chunk(x, net.Len()) {
		net.prepare(pixels, &im)
		v = append(v, im.variance)
	}
	return v
}

func (net *convolutional) fill(x, y []float32, row func(int) []float64) {
	// Tall images are kept prepared, a few megabytes, and each meets wide others that stay in cache.
	const tall, wide = 256, 8
	d := net.Len()
	xs, ys := make([]convImage, tall), make([]convImage, wide)
	prepare := func(images []convImage, pixels []float32) {
		for i := range images {
			net.prepare(pixels[i*d:][:d], &images[i])
		}
	}
	for top := 0; top*d < len(x); top += tall {
		xs = xs[:min(tall, len(x)/d-top)]
		prepare(xs, x[top*d:])
		for left, columns := 0, len(row(top+len(xs)-1)); left < columns; left += wide {
			count := min(wide, columns-left)
			others := ys[:count]
			// On the diagonal of a matrix, the others are among those already prepared.
			if at := left - (columns - len(xs)); at >= 0 && &y[left*d] == &x[(top+at)*d] {
				others = xs[at : at+count]
			} else {
				prepare(others, y[left*d:])
			}
			for i := range xs {
				r := row(top + i)
				for j := left; j < min(left+wide, len(r)); j++ {
					r[j] = net.pair(&xs[i], &others[j-left])
				}
			}
		}
	}
}

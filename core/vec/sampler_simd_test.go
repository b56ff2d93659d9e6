//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import (
	"fmt"
	"testing"
)

func TestLayerMatchesTwin(t *testing.T) {
	if !enabled {
		t.Skip("this processor runs the twins")
	}
	for _, inputs := range []int{1, 2, 7, 40, 65} {
		for _, outputs := range []int{1, 2, 3, 5, 40} {
			l := &Layer{someNormals(inputs*outputs, 1), someNormals(outputs, 2), 0.3, 1.7}
			in, want := make([]Batch, inputs), make([]Batch, outputs+1)
			for k := range in {
				Normals(in[k][:], 2, uint64(k))
			}
			layerPlain(l, want[:outputs], in)
			for name, forward := range map[string]func(*Layer, []Batch, []Batch){"fastest": fastLayer, "Go": layerSIMD} {
				got := make([]Batch, outputs+1)
				forward(l, got[:outputs], in)
				for u := range want {
					requireSameBits(t, fmt.Sprintf("%s, unit %d of %d×%d", name, u, outputs, inputs), got[u][:], want[u][:])
				}
			}
		}
	}
}

func TestLayerOnACubeMatchesTwin(t *testing.T) {
	for _, inputs := range []int{6, 7, 8} {
		for word, low := range []float32{0, 0, -1, -1} {
			l, in := &Layer{someNormals(inputs*5, 1), someNormals(5, 2), 0.3, 1.7}, make([]Batch, inputs)
			for at := range inputs * LayerBatch {
				k, i := at/LayerBatch, at%LayerBatch
				in[k][i] = []float32{low, 1}[(word*LayerBatch+i)>>k&1]
			}
			got, want := make([]Batch, 6), make([]Batch, 6)
			l.ForwardOnCube(got[:5], in)
			layerPlain(l, want[:5], in)
			for u := range want {
				requireSameBits(t, fmt.Sprintf("unit %d on %d inputs", u, inputs), got[u][:], want[u][:])
			}
		}
	}
}

// WebAssembly has these in assembly, so only this test reaches the 128-bit loops that arm64 runs.
func TestGoActivationsMatchTheFastest(t *testing.T) {
	if !enabled {
		t.Skip("this processor runs the twins")
	}
	got, want := someNormals(256, 1), someNormals(256, 1)
	sCurveSIMD(&tanhCurve, got[:64])
	rectifySIMD(got[64:128])
	leakSIMD(got[128:192])
	sinSIMD(got[192:])
	Tanh(want[:64])
	Rectify(want[64:128])
	Leak(want[128:192])
	Sin(want[192:])
	requireSameBits(t, "activations", got, want)
}

func TestNormalizeMatchesTwin(t *testing.T) {
	for _, units := range []int{1, 2, 7, 40} {
		got, want := make([]Batch, units), make([]Batch, units)
		for u := range got {
			Normals(got[u][:], 3, uint64(u))
		}
		normalizePlain(want, got, 1e-5)
		Normalize(got, got, 1e-5)
		for u := range got {
			requireSameBits(t, fmt.Sprintf("unit %d of %d", u, units), got[u][:], want[u][:])
		}
	}
}

func TestFoldMatchesTwin(t *testing.T) {
	if !enabled {
		t.Skip("this processor runs the twins")
	}
	for _, first := range []int{1, 5, 32, 33, 40, 63, 64, 65, 97, 130} {
		for _, second := range []int{1, 20, 39, 40, 41, 80, 100} {
			for name, loops := range map[string]foldLoops{"fastest": fastFold(), "Go": simdFold} {
				got, want := NewFold(first), NewFold(first)
				got.loops, want.loops = loops, plainFold
				for trial := range uint64(4) {
					n := &FoldNet{
						someNormals(FoldBits*first, 5*trial), someNormals(first, 5*trial+1), someNormals(first*second, 5*trial+2),
						someNormals(second, 5*trial+3), someNormals(second, 5*trial+4), 0.1, float32((trial+uint64(first))%2) / 9, 0,
					}
					for j := range n.Origin {
						n.Origin[j] *= []float32{1, 0, 100, 1}[trial] // no bias, and no wrong guess
					}
					var table [2]uint64
					got.Signs(&table, n)
					want.Signs(&table, n)
					for i := range corners {
						requireSameBits(t, fmt.Sprintf("%s, widths %d and %d", name, first, second), got.tables.sums[i][:], want.tables.sums[i][:])
					}
				}
			}
		}
	}
}

// WebAssembly makes its normals in assembly, so only this test reaches the 128-bit loops that arm64 runs.
func TestGoNormalsMatchTwin(t *testing.T) {
	if !enabled {
		t.Skip("this processor runs the twins")
	}
	var s randomState
	s.start(7, 9)
	got, want, twin := make([]float32, 1<<14), make([]float32, 1<<14), s
	normalsSIMD(&s, got)
	normalsPlain(&twin, want)
	requireSameBits(t, "normals", got, want)
}

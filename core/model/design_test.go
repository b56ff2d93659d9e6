package model

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"simbias/core/invalid"
)

func as(net string, d Design) Design {
	d.Net = net
	return d
}

func TestTransformerMatchesNaive(t *testing.T) {
	for _, d := range []Design{fc("relu", 7, 16, 16), fc("gelu", 1, 3), fc("tanh", 9, 5, 5, 5)} {
		d.Net = "transformer"
		net, n := New(d.Spec()).draw(rand.New(rand.NewPCG(1, 2))), d.Inputs.Len()
		cube := d.Inputs.Cube()
		for i, y := range net.Forward(cube) {
			if want := naiveOutput(d, widen(net.W), widen(cube[i*n:][:n])); !(math.Abs(float64(y)-want) < 1e-4) {
				t.Fatalf("%+v: output %d is %v, want %v", d, i, y, want)
			}
		}
	}
}

func TestTableIsItsParameters(t *testing.T) {
	for _, plusMinus := range []bool{false, true} {
		d := as("table", fc("relu", 3))
		d.Inputs.PlusMinus = plusMinus
		net, cube := New(d.Spec()).draw(rand.New(rand.NewPCG(1, 2))), d.Inputs.Cube()
		dw := make([]float32, 8)
		outputs := net.Forward(cube)
		if net.AddGradient(net.W, dw); !slices.Equal(outputs, net.W) || !slices.Equal(dw, net.W) {
			t.Errorf("parameters %v give outputs %v and gradient %v", net.W, outputs, dw)
		}
		for i := range 64 {
			variance, distance := pairKernel(net.Spec, slices.Concat(cube[i/8*3:][:3], cube[i%8*3:][:3]))
			if variance != 1 || (distance == 0) != (i/8 == i%8) || distance != 0 && distance != 2 {
				t.Errorf("inputs %d and %d have variance %v and distance %v", i/8, i%8, variance, distance)
			}
		}
	}
}

func TestWhatHasNoMeaningIsRefusedWithAdvice(t *testing.T) {
	for i, c := range []struct {
		key string
		err error
	}{
		{"residual", linked(fc("relu", 3, 4, 5))[0].Check()},
		{"norm", linked(fc("relu", 3, 4, 1))[1].Check()},
		{"residual", linked(cnn(Shape{9, 9, 1}, 2))[0].Check()},
		{"norm", linked(cnn(Shape{9, 9, 1}, 2))[1].Check()},
		{"shape", as("transformer", fc("relu", 3, 4, 5)).Check()},
		{"shape", as("transformer", fc("relu", 3)).Check()},
		{"net", as("transformer", fc("relu", 3, 4)).Spec().CheckKernel()},
		{"activation", cmp.Or(fc("sign", 3, 4).Spec().CheckKernel(), linked(fc("sign", 3, 4, 4))[0].Spec().CheckGradient())},
	} {
		if e, ok := errors.AsType[*invalid.Error](c.err); !ok || e.Key != c.key || !strings.Contains(e.Reason, "; use ") {
			t.Errorf("case %d: got %v, want advice about %s", i, c.err, c.key)
		}
	}
}

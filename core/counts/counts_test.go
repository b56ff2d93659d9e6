package counts

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"simbias/core/boolfn"
	"simbias/core/tally"
)

func load(text string) (*tally.Tally, error) {
	r, err := NewReader(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	t := r.Space.New(1<<16, 1)
	for more := true; more; {
		rows, err := r.Read(3)
		if more = !errors.Is(err, io.EOF); more && err != nil {
			return nil, err
		}
		listing, err := r.Space.NewListing(rows)
		if err == nil && r.Weighted {
			err = t.Restore(listing, r.Draws)
		} else if err == nil {
			t.AddListing(listing)
		}
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

func listed(t *tally.Tally) (text string) {
	for f := range t.All() {
		text += fmt.Sprintf("%s×%d ", f.Table, f.Count)
	}
	return text
}

func packed(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return b.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"001\n110\n001", "\ufeff001\r\n\r\n 110 \r\n001\r\n", "001\r110\r001\r", "# made by savetxt\n0 0 1\n1 1 0\n0 0 1\n", "0,0,1\n1,1,0\n0,0,1\n",
		"function\n'001\n\"110\"\n001\n", "001,2\n110,1\n", "My map, run 3\n\nfunction;count;note\n001;2;\"a\nb\"\n110;1\n", "Count;Function;\n1;001;\n;;\n1,0;110;\n1e0;001\n0;111\n", "function count\n001  2\n110  1.0\n",
		",function,count,note\n0,001,2,\"a, b\"\n1,110,1,\n", "\"function\"\t\"count\"\n\"001\"\t2\n\"110\"\t1\n", packed("001\n110\n001\n"),
		"\xff\xfe0\x000\x001\x00,\x002\x00\n\x001\x001\x000\x00,\x001\x00",
	} {
		if got, err := load(text); err != nil || listed(got) != "001×2 110×1 " {
			t.Errorf("%q: %v", text, err)
		}
	}
	if got, err := load("function;count\n01;1.204\n10;\"1,203\"\n11;1\u00a0202\n"); err != nil || listed(got) != "01×1204 10×1203 11×1202 " {
		t.Errorf("thousands: %v", err)
	}
}

func TestABadLineIsNamedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                        "no string of bits",
		"function,count\n":                        "no string of bits",
		"0011\n\n0021\n":                          `line 3: "0021" has "2" at position 3`,
		"0011\n11\n":                              "line 2: the string has 2 bits, and that in line 1 has 4",
		"1\n0\n":                                  "line 1: a string may have 2 to 4,096 bits",
		strings.Repeat("1", 4097):                 "this one has 4097",
		"01\n" + strings.Repeat("1", 2<<20):       "line 2: it is longer than the limit",
		"RNA shapes\n0101\n":                      `line 1: "RNA shapes" is neither`,
		"0110 1001\n":                             "is neither",
		"0101\n0101 7\n":                          "line 2: it has 2 cells",
		"function,count\n01,1,204\n":              "line 2: it has 3 cells where 2 belong",
		"0,1\n10,1\n":                             "line 2: line 1 has one bit in each cell",
		"function,n\n01,5\n":                      "line 1: the table has no column with the heading count",
		"function,count\n01,-1\n":                 `line 2: the count "-1" is not a whole number`,
		"function,count\n01,2\n10,0.5\n":          `line 3: the count "0.5"`,
		"function,count\n01,NaN\n":                `the count "NaN"`,
		"function,count\n01,2.000\n":              "two ways",
		"function,count\n01\n":                    "line 2: the count is missing",
		"function,count\n01,2\n,3\n":              "line 3: the function is missing",
		"function,count\n01,1e15\n10,1\n":         "line 3: the counts add up to more",
		"function,count,weight\n01,1,3\n":         "powers of two",
		"function,count,size\n0001,1,5\n":         "does not have 5 members",
		"function,count,size\n011,1,2\n":          "does not have 2 members",
		"function,count,size\n0001,1,2\n0100,1,2": "line 3: the size is 2, but the class of this function has 4",
		packed("0011\n1100\n")[:25]:               "cut short",
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v, want %s", text, err, want)
		}
	}
}

func TestOnlyOutputsAreRecognized(t *testing.T) {
	for text, want := range map[string]bool{
		"0101\n": true, packed("function,count\n"): true, "0,1,1,0\n": false, "function,age,label\n": false, "1\n": false, "\x00\x00\x08\x03": false,
	} {
		if Recognize(strings.NewReader(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestTheTableThatIsWritten(t *testing.T) {
	counted, _ := load("0001\n0110\n0001\n0001\n")
	var b bytes.Buffer
	const want = `function,count,probability,lz,entropy,csr,generalization,expression,settings
'0001,3,0.75,5,0.8112781244591328,0.75,1,1,"simbias sample --shape 2,1"
'0110,1,0.25,6,1,1,1,5,
`
	if err := Write(&b, counted, "simbias sample --shape 2,1"); err != nil || b.String() != want {
		t.Errorf("%v:\n%s", err, &b)
	}
	if Source(strings.NewReader(packed(want))) != "simbias sample --shape 2,1" || Source(strings.NewReader(strings.Replace(want, "csr", "mine", 1))) != "" {
		t.Error("the source is not found, or is found in a table that the user has changed")
	}
}

func TestAFrequentRowIsKeptWhereverItStandsInAFileThatIsTooLarge(t *testing.T) {
	var b strings.Builder
	for i := range uint64(30_000) {
		fmt.Fprintf(&b, "%s,1\n", boolfn.CoinFlips(40, 1, i))
	}
	got, err := load(b.String() + strings.Repeat("1", 40) + ",5000\n")
	if err != nil || got.Exact() || got.Top(1)[0].Count != 5000 || got.Draws() != 35_000 {
		t.Error(err, got.Top(1))
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"001\n110\n", "0 1 1\n", "function;count\n'01;1.204\n", packed("01,2\n"),
		"function,count,probability,size,weight,settings\n'0001,4,0.1,2,1,simbias\n'0100,1,0.01,4,8,\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Recognize(strings.NewReader(text))
		first, err := load(text)
		if err != nil || first.Draws() == 0 || first.Space().Length > 64 {
			return
		}
		var b bytes.Buffer
		if err := Write(&b, first, "simbias"); err != nil {
			t.Fatal(err)
		}
		if again, err := load(b.String()); first.Exact() && (err != nil || listed(again) != listed(first)) {
			t.Fatalf("%v: %s", err, &b)
		}
	})
}

package dataset

import (
	"errors"
	"io/fs"
)

const (
	maxRows      = 1000000
	maxColumns   = 16384
	whereCIFAR   = "download cifar-10-binary.tar.gz (the binary version) from https://www.cs.toronto.edu/~kriz/cifar.html"
	dividedBy255 = "divided by 255"
)

func loadFiles(fs.FS, Request) (*Data, error) { return nil, errors.New("files cannot be read yet") }

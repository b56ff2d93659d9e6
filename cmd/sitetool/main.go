// Command sitetool does the parts of build.sh that a shell does badly.
//
//	sitetool build WASM-FOLDER DIST   assemble the site and the single-file page
//	sitetool serve DIST ADDRESS       serve a folder
//	sitetool zip FOLDER FILE          pack a release
//	sitetool licences                 print the licences of all that is linked in
package main

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"
)

func main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 3 && args[0] == "build":
		err = build(args[1], args[2])
	case len(args) == 3 && args[0] == "serve":
		err = serve(args[1], args[2])
	case len(args) == 3 && args[0] == "zip":
		err = pack(args[1], args[2])
	case len(args) == 1 && args[0] == "licences":
		var text string
		text, err = licences(wasmPrograms, commands...)
		fmt.Print(text)
	default:
		err = errors.New("use build WASM-FOLDER DIST, serve DIST ADDRESS, zip FOLDER FILE, or licences")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "sitetool:", err)
		os.Exit(1)
	}
}

func serve(folder, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		host, _, _ := net.SplitHostPort(address)
		fmt.Fprintf(os.Stderr, "%v; taking a free port instead\n", err)
		if listener, err = net.Listen("tcp", net.JoinHostPort(host, "0")); err != nil {
			return err
		}
	}
	fmt.Printf("Open http://%s/ in a browser. Ctrl-C stops the server.\n", listener.Addr())
	server := http.Server{Handler: http.FileServer(http.Dir(folder)), ReadHeaderTimeout: time.Minute}
	return server.Serve(listener)
}

func pack(folder, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return cmp.Or(archive.AddFS(os.DirFS(folder)), archive.Close(), file.Close())
}

// Command modzip writes the zip that a module proxy would serve for a folder.
package main

import (
	"log"
	"os"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

func main() {
	log.SetFlags(0)
	path, version, folder, out := os.Args[1], os.Args[2], os.Args[3], os.Args[4]
	file, err := os.Create(out)
	if err != nil {
		log.Fatal(err)
	}
	if err := zip.CreateFromDir(file, module.Version{Path: path, Version: version}, folder); err != nil {
		log.Fatal(err)
	}
	if err := file.Close(); err != nil {
		log.Fatal(err)
	}
}

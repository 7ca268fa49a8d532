// Gen writes the AVX2 kernel of package lanes. It is a module of its own, so
// that users of the library never download avo.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

func main() {
	out := flag.String("o", "kernel_amd64.s", "the assembly file to write")
	flag.Parse()
	if err := generate(*out); err != nil {
		log.Fatal(err)
	}
}

func generate(path string) error {
	g := newGenerator(build.NewContext())
	g.ConstraintExpr("!purego")
	g.stages()
	file, err := g.Result()
	if err != nil {
		return err
	}
	// go_asm.h gives the offsets of the Go structs, so the two cannot drift apart.
	file.Includes = append(file.Includes, "go_asm.h")
	if err := pass.Compile.Execute(file); err != nil {
		return err
	}
	text, err := printer.NewGoAsm(printer.Config{Argv: []string{"go", "generate", "./physics/lanes"}}).Print(file)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}

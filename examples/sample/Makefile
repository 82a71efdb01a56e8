# Rebuilds the sample's PDFs. Debian needs texlive-latex-recommended, texlive-fonts-recommended
# and texlive-pictures.
LATEX = pdflatex -interaction=batchmode -halt-on-error

all: paper.pdf slides.pdf

%.pdf: %.tex figures.tex
	$(LATEX) $<
	$(LATEX) $<
	rm -f $*.aux $*.log $*.nav $*.out $*.snm $*.toc

.PHONY: all

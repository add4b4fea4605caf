// Draws the marks of marks.py, a page for each drawing, and then sets the chapters.
#import "type.typ": families, styled
#import "prose.typ": chapter

#let job = json("pages.json")
#let paint(colour) = if colour != "" { rgb(colour) }
#let pen(given) = if given != none {
  let (colour, width, dashed) = given
  stroke(
    paint: rgb(colour),
    thickness: width * 1mm,
    dash: if dashed { (1mm, 1mm) },
    join: "round",
  )
}

#let put(x, y, body) = place(top + left, dx: x, dy: y, body)

// It hangs on a point at its centre, since Typst would squeeze what is wider than its page.
#let hung(area, size, turn, zoom, body) = {
  let (x, y, width, height) = area.map(length => length * 1mm)
  let (own-width, own-height) = size.map(length => length * 1mm)
  let framed = block(width: own-width, height: own-height, breakable: false, body)
  if turn == 0 and zoom == 1 { return put(x, y, framed) }
  let point = block(width: 0mm, height: 0mm, put(-own-width / 2, -own-height / 2, framed))
  put(x + width / 2, y + height / 2, rotate(turn * 1deg, scale(zoom * 100%, point)))
}

#let at(area, turn, body) = hung(area, area.slice(2), turn, 1, body)

#let draw(mark) = if mark.kind == "panel" {
  let (x, y, width, height) = mark.box.map(length => length * 1mm)
  let look = (fill: paint(mark.fill), stroke: pen(mark.pen), radius: mark.radius * 1mm)
  put(x, y, rect(width: width, height: height, ..look))
} else if mark.kind == "path" {
  let (first, ..rest) = mark.points.map(((x, y)) => (x * 1mm, y * 1mm))
  let steps = (curve.move(first), ..rest.map(curve.line))
  if mark.closed { steps.push(curve.close(mode: "straight")) }
  place(top + left, curve(fill: paint(mark.fill), stroke: pen(mark.pen), ..steps))
} else if mark.kind == "words" {
  let side = (start: start, center: center, end: end).at(mark.align)
  let words = text(fill: rgb(mark.colour), styled(mark, mark.text, mark.size))
  at(mark.box, mark.turn, align(side + horizon, words))
} else {
  at(mark.box, mark.turn, image(mark.file, width: 100%, height: 100%, fit: "contain"))
}

// Each comes after those that it holds.
#let drawings = ()
#for drawing in job.drawings {
  let marks = for mark in drawing.marks {
    if mark.kind == "placed" {
      let size = job.drawings.at(mark.drawing).size
      hung(mark.box, size, mark.turn, mark.scale, drawings.at(mark.drawing))
    } else { draw(mark) }
  }
  let (width, height) = drawing.size
  let size = (width: width * 1mm, height: height * 1mm)
  drawings.push(block(..size, breakable: false, clip: drawing.clipped, marks))
}

// For the text in an SVG, whatever font that asks for.
#set text(font: families.text)
#set document(title: job.title, date: none)
#for number in job.pages {
  let (width, height) = job.drawings.at(number).size
  let whole = place(top + left, drawings.at(number))
  page(width: width * 1mm, height: height * 1mm, margin: 0mm, fill: white, whole)
}
#for each in job.chapters { chapter(each, drawings) }

// A booklet needs a multiple of four pages, and only the browser knows how many the text takes.
// This counts them, and shows enough pages for notes to put the back cover on the back.

const PAGES_ON_A_SHEET = 4;

/**
 * Text breaks into columns of a page's size just as it breaks into pages.
 * @param {Element} section
 */
function pagesOf(section) {
  section.classList.add("measured");
  const pages = Math.round(section.scrollWidth / section.clientWidth);
  section.classList.remove("measured");
  return pages;
}

/**
 * Does without the sheet for scores, if the steps for setting up fit where the text ends.
 * @returns {boolean} Whether that has saved a page.
 */
function dropClosingPage() {
  const [text, last] = [...document.querySelectorAll(".text:not(.notes)")].slice(-2);
  const steps = last.querySelector(".setting-up");
  if (!steps) {
    return false;
  }

  const pages = pagesOf(text);
  const copy = text.appendChild(steps.cloneNode(true));
  if (pagesOf(text) > pages) {
    text.removeChild(copy);
    return false;
  }
  last.remove();
  return true;
}

function fillLastSheet() {
  document.body.classList.add("measuring");
  let pages = document.querySelectorAll(".cover").length;
  for (const section of document.querySelectorAll(".text:not(.notes)")) {
    pages += pagesOf(section);
  }
  // One page too many would take a whole sheet more, and leave three of its pages empty.
  if (pages % PAGES_ON_A_SHEET === 1 && dropClosingPage()) {
    pages -= 1;
  }
  document.body.classList.remove("measuring");

  for (const notes of document.querySelectorAll(".notes")) {
    if (pages % PAGES_ON_A_SHEET !== 0) {
      notes.classList.add("needed");
      pages += 1;
    }
  }
}

fillLastSheet();

"use strict";

const filters = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const statusOutput = /** @type {HTMLOutputElement} */ (document.getElementById("status"));
const initiallyOpenGroups = new Set(document.querySelectorAll("details[open]"));

/**
 * Returns true if each of `terms` occurs in the text of `element` or in `title`.
 * @param {Element | null} element
 * @param {string[]} terms
 * @param {string} [title] Additional text to search.
 */
function containsAllTerms(element, terms, title = "") {
  const text = `${title} ${element?.textContent}`.toLowerCase();
  return terms.every((term) => text.includes(term));
}

/**
 * Hides the changes in `group` that do not match `terms`, and returns the number of matches (0 for a file patch).
 * @param {HTMLDetailsElement} group
 * @param {string[]} terms
 */
function filterGroup(group, terms) {
  const changes = [...group.querySelectorAll("li")];
  const title = group.querySelector("summary")?.firstChild?.textContent ?? "";
  for (const change of changes) change.hidden = !containsAllTerms(change, terms, title);
  const matchCount = changes.filter((change) => !change.hidden).length;
  group.hidden = changes.length > 0 ? matchCount === 0 : !containsAllTerms(group, terms);
  if (changes.length > 0) group.open = terms.length > 0 || initiallyOpenGroups.has(group);
  return matchCount;
}

function applyFilters() {
  const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const selectedSections = [...filters.querySelectorAll("input")]
    .filter((checkbox) => checkbox.checked)
    .map((checkbox) => checkbox.value);
  let visibleCount = 0;
  for (const section of document.querySelectorAll("section")) {
    const groups = [...section.querySelectorAll("details")];
    const matchCount = groups.reduce((sum, group) => sum + filterGroup(group, terms), 0);
    section.hidden = !selectedSections.includes(section.id) || groups.every((group) => group.hidden);
    if (!section.hidden) visibleCount += matchCount;
  }
  statusOutput.value = `${visibleCount} of ${document.querySelectorAll("li").length} changes`;
}

filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});
applyFilters();

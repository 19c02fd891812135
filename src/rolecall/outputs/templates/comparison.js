
const search = document.getElementById("search");
const menus = [...document.querySelectorAll("select")];
const problems = [...document.querySelectorAll("details")].map((element) => ({
  element,
  text: element.textContent.toLowerCase().replace(/\s+/g, " "),
}));

function filter() {
  const words = search.value.toLowerCase().trim().replace(/\s+/g, " ");
  let shown = 0;
  for (const { element, text } of problems) {
    const fits = (menu) => !menu.value || element.dataset[menu.id].split(" ").includes(menu.value);
    element.hidden = !(text.includes(words) && menus.every(fits));
    shown += !element.hidden;
  }
  document.getElementById("count").textContent = `${shown} of ${problems.length} problems`;
}

document.addEventListener("input", filter);
addEventListener("pageshow", filter);

// Conveniences only: every page works without this script.
'use strict';

document.addEventListener('keydown', event => {
  const search = document.getElementById('search');
  const typing = event.target.matches('textarea, select, input:not([type=checkbox], [type=radio])');
  if (search && event.key === '/' && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
    search.select();
  }
});

for (const all of document.querySelectorAll('[data-tick-all]')) {
  all.hidden = false;
  all.addEventListener('change', () => all.closest('table').querySelectorAll('[name=id]').forEach(box => box.checked = all.checked));
}

// A part is left alone while somebody is working in it.
function isInUse(part) {
  const selection = getSelection();
  return part.contains(document.activeElement) || part.querySelector('details[open]')
    || (!selection.isCollapsed && selection.containsNode(part, true));
}

async function refresh(marker) {
  const answer = await fetch(location.href, {headers: {'X-Refresh': '1'}});
  if (answer.redirected) {
    location.reload();
    return false;
  }
  if (!answer.ok) {
    throw new Error(answer.statusText);
  }
  const page = new DOMParser().parseFromString(await answer.text(), 'text/html');
  let behind = false;
  for (const part of document.querySelectorAll('[data-live]')) {
    const fresh = page.getElementById(part.id);
    if (fresh && !fresh.isEqualNode(part)) {
      if (isInUse(part)) {
        behind = true;
      } else {
        part.replaceWith(fresh);
      }
    }
  }
  marker.hidden = !behind && !page.getElementById('live');
  return !marker.hidden;
}

async function follow(marker) {
  for (let going = true; going;) {
    await new Promise(wake => setTimeout(wake, marker.dataset.seconds * 1000));
    try {
      going = document.hidden || await refresh(marker);
      marker.className = 'live';
      marker.textContent = 'Live';
    } catch {
      marker.className = 'live lost';
      marker.textContent = 'Not updating';
    }
  }
}

const marker = document.getElementById('live');
if (marker) {
  marker.hidden = false;
  follow(marker);
}

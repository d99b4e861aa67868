// Gives the lines of a log their times and days. A line is drawn once for the whole table, so only the page can.
const log = document.getElementById("log");

function formatOf(parts) {
  try {
    return new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: log?.dataset.zone || undefined });
  } catch {
    return new Intl.DateTimeFormat("en-GB", parts); // an older browser may not know the account's zone
  }
}

const clock = formatOf({ hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
const calendar = formatOf({ weekday: "long", day: "numeric", month: "long", year: "numeric" });

export function showTimes() {
  let day;
  for (const time of log?.querySelectorAll("li > time") ?? []) {
    if (!time.title) {
      const moment = new Date(time.dateTime);
      Object.assign(time, { textContent: clock.format(moment), title: calendar.format(moment) });
    }
    // Earlier lines may have come above the one that began the day.
    const mark = time.previousElementSibling;
    if (time.title === day) mark?.remove();
    else if (!mark) time.before(Object.assign(document.createElement("p"), { className: "day", textContent: time.title }));
    day = time.title;
  }
}

showTimes();

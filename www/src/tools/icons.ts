// What Lucide has no icon for, drawn in its manner.

const drawn = (shapes: string): string =>
  `<svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round">${shapes}</svg>`;

export const plankIcon = drawn('<rect x="1" y="9.5" width="22" height="5" rx="1" transform="rotate(-25 12 12)"/>');
export const wheelIcon = drawn(
  '<circle cx="12" cy="12" r="9.5"/><circle cx="12" cy="12" r="2"/><path d="M12 2.5V10m0 4v7.5M2.5 12H10m4 0h7.5"/>',
);
export const arcIcon = drawn('<path d="M2.5 8a9.5 9.5 0 0 0 19 0"/>');
export const freehandIcon = drawn('<path d="M4 9c0-4 4-6 7-4s4 1 6 1 5 3 3 7-1 7-5 7-4-3-7-3-4-4-4-8z"/>');
export const hingeIcon = drawn('<circle cx="7" cy="17" r="4"/><path d="M7 17h.01M11 17h11M9 13.5 15 3"/>');
export const motorIcon = drawn('<circle cx="12" cy="12" r="2.5"/><path d="M21 12a9 9 0 1 1-3-6.7L21 8M21 3v5h-5"/>');
export const weldIcon = drawn('<path d="M3 3h8v10h10v8H3zM5.5 15.5l3 3m0-3-3 3"/>');
export const sliderIcon = drawn(
  '<rect x="8" y="8.5" width="8" height="7" rx="1"/><path d="M2 12h6m8 0h6M2 9v6m20-6v6"/>',
);
export const ropeIcon = drawn(
  '<circle cx="12" cy="7.5" r="5"/><path d="M12 7.5h.01M7 7.5V17m10-9.5V14"/><rect x="4.5" y="17" width="5" height="5" rx="1"/><circle cx="17" cy="16.5" r="2.5"/>',
);
export const liquidIcon = drawn(
  '<path d="M3 4v14a2 2 0 0 0 2 2h14a2 2 0 0 0 2-2V4M3 11q2.25-2.5 4.5 0t4.5 0 4.5 0 4.5 0"/>',
);
export const forceIcon = drawn('<rect x="13" y="7.5" width="9" height="9" rx="1"/><path d="M2 12h8M7 9l3 3-3 3"/>');
export const sensorIcon = drawn(
  '<circle cx="12" cy="4" r="2"/><circle cx="12" cy="20" r="2"/><path d="M12 9v1.5m0 3V15M3 12h5m8 0h5m-2.5-2.5L21 12l-2.5 2.5"/>',
);
export const electricIcon = drawn('<path d="M3 21h18M7 17V4M4 7l3-3 3 3M17 17V4m-3 3 3-3 3 3"/>');
export const magneticIcon = drawn(
  '<circle cx="7" cy="7" r="4.5"/><circle cx="17" cy="17" r="4.5"/><path d="M7 7h.01m8.49 8.5 3 3m0-3-3 3"/>',
);

/** The first release that npm serves as a program for Windows. Earlier ones are a script for Node. */
export const FIRST_WINDOWS_BUILD = "2.1.113";

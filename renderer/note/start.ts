import "../ui/theme.css";
import { mount } from "svelte";
import { listenForZoom } from "../ui/zoom.ts";
import NoteWindow from "./NoteWindow.svelte";

listenForZoom();
mount(NoteWindow, { target: document.body });

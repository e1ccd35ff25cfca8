// The page's own words. Each is written in English where it is used, and has its Korean here.

/** @type {Record<string, string>} */
const KOREAN = {
  Dragon: "드래곤 커브",
  Squares: "정사각형 세기",
  "Z-order": "Z 순서",
  Points: "점 데이터",
  Heatmap: "히트맵",
  한국어: "English",
  "Kinds of figure": "그림의 종류",
  Examples: "예제",
  Options: "옵션",
  Figure: "그림",
  "The whole figure": "전체 그림",
  "Zoom in": "확대",
  "Zoom out": "축소",
  Fit: "전체",
  Explore: "크게 보기",
  Help: "도움말",
  Input: "입력",
  "Paste a problem's input or a table, or drop a file": "문제의 입력이나 표를 붙여 넣거나, 파일을 끌어다 놓으세요",
  "Open a file": "파일 열기",
  Answer: "답",
  Notes: "알림",
  "All options": "모든 옵션",
  Command: "명령",
  Copy: "명령 복사",
  Link: "링크 복사",
  "Copy image": "그림 복사",
  Cancel: "취소",
  loading: "불러오는 중",
  reading: "읽는 중",
  counting: "세는 중",
  drawing: "그리는 중",
  working: "작업 중",
  Warning: "경고",
  "Not drawn": "그려지지 않음",
  "Not drawn. Enter draws, Esc undoes": "그려지지 않음 · Enter로 그리기, Esc로 되돌리기",
  "The last picture that could be drawn": "마지막으로 그려진 그림",
  "Draw the figure": "그림 그리기",

  Title: "제목",
  Theme: "테마",
  Screen: "화면",
  Light: "밝게",
  Dark: "어둡게",
  Size: "크기",
  Blog: "블로그",
  Phone: "휴대폰",
  Wallpaper: "배경 화면",
  "A4 paper": "A4 용지",
  Colours: "색",
  Default: "기본",
  Generation: "세대",
  Curve: "커브",
  Steps: "단계별",
  "Counted squares": "정사각형 표시",
  "Four arms": "네 갈래",
  Twin: "쌍둥이",
  Tiles: "타일",
  Animation: "애니메이션",
  Still: "없음",
  Grow: "그려 나가기",
  Unfold: "펼치기",
  Fold: "접기",
  Dive: "파고들기",
  Loop: "무한 반복",
  Shading: "음영",
  "Fold angle": "접는 각도",
  "Your first colour": "직접 고른 첫 색",
  "Your last colour": "직접 고른 끝 색",
  "Captions, ticks and margins": "설명, 눈금, 여백",
  "As needed": "필요한 만큼",
  "Clean wallpaper": "깔끔한 배경 화면",
  Whole: "한눈에",
  "Count by": "세는 규칙",
  "Four corners": "네 꼭짓점",
  "Four sides": "네 변",
  Add: "더 표시하기",
  Numbers: "번호",
  Directions: "방향",
  Compass: "방향 안내",
  Axes: "축",
  Order: "차수 N",
  Row: "행",
  Column: "열",
  Path: "경로",
  Tree: "트리",
  Bits: "비트",
  Layout: "배치",
  Hilbert: "힐베르트",
  Rows: "행 우선",
  "All three": "셋 비교",
  "Box to query: rows, columns": "질의 영역: 행, 열",
  "Column of x": "x로 쓸 열",
  "Column of y": "y로 쓸 열",
  "By x": "x 순서",
  "As stored": "저장된 순서",
  "All four": "넷 비교",
  "Box to query, or drag one in the picture": "질의 영역(그림에서 끌어도 됩니다)",
  "Cells in a file or chunk": "파일(청크) 하나의 칸 수",
  "Rows in a file or chunk": "파일(청크) 하나의 행 수",
  "Cells of the grid": "격자 나누기",
  "Equal widths": "같은 폭",
  "Equal counts": "같은 개수",
  "A day to a row": "한 줄에 하루",
  "A week to a row": "한 줄에 한 주",
  Calendar: "달력",
  "Highest peaks": "최고점 개수",
  "Lowest peaks": "최저점 개수",
  "Column that places the rows": "시각이나 위치가 든 열",
  "Column of values": "값이 든 열",
  "Read as": "읽는 방법",
  Data: "데이터",
  Bytes: "바이트",
  Entropy: "엔트로피",
  Scale: "눈금",
  Linear: "선형",
  Log: "로그",
  View: "보기",
  Output: "출력",
  Look: "모양",
  Cells: "칸",
  Findings: "찾기",

  // The columns of answers.
  row: "행",
  col: "열",
  first: "처음",
  last: "끝",
  value: "값",
  panel: "패널",
  layout: "배치",
  chunks: "청크",
  chunks_read: "읽는 청크",
  rows_read: "읽는 행",
  matches: "맞는 행",

  // The options that messages offer, and that have no main control.
  across: "가로로 이어진 열",
  aggregate: "합치는 방법",
  board: "격자 범위",
  decimal: "소수점 기호",
  delimiter: "구분 문자",
  encoding: "인코딩",
  font: "글꼴",
  header: "머리글 줄",
  "last column": "범위 끝 열",
  max: "최댓값",
  min: "최솟값",
  missing: "결측값",
  order: "차수",
  "panel column": "패널을 나눌 열",
  step: "시간 간격",
  "time format": "시각 형식",
  "time zone": "시간대",
  view: "보는 범위",
  window: "그릴 범위",
  zoom: "배율",

  "Generation 12": "12세대",
  "Generation 62": "62세대",
  "Step by step": "단계별 과정",
  "Opened folds": "벌어진 주름",
  "Deep inside": "깊이 확대",
  "Endless zoom": "끝없는 확대",
  Unfolding: "펼치기",
  Numbered: "번호 매기기",
  "With directions": "방향 표시",
  Growing: "그려 나가기",
  "Find a cell": "칸 찾기",
  "Recursion tree": "재귀 트리",
  "Interleaved bits": "비트 섞기",
  "Range query": "범위 질의",
  "Skipped files": "건너뛰는 파일",
  "Drag the query": "질의 영역 끌기",
  "Four layouts": "네 가지 배치",
  Chunks: "청크",
  "Skewed data": "한쪽에 몰린 데이터",
  Peaks: "최고점 찾기",
  "Daily rhythm": "하루의 리듬",
  "IP addresses": "IP 주소",
  Divisors: "약수의 개수",

  "A figure for your post": "글에 넣을 그림 만들기",
  "Choose an example, or paste your own input.": "예제를 고르거나, 입력을 붙여 넣으세요.",
  "Pick a look and a size.": "모양과 크기를 고르세요.",
  "Press Copy image and paste it into the post, or download it.": "그림 복사를 눌러 글에 붙여 넣거나, 파일로 내려받으세요.",
  Pointer: "마우스·터치",
  Keys: "키보드",
  Zoom: "확대·축소",
  "Wheel, pinch, double click": "휠, 두 손가락, 더블 클릭",
  Pan: "이동",
  Drag: "끌기",
  Arrows: "방향키",
  Read: "값 읽기",
  "Point or tap": "가리키거나 누르기",
  "Enter a quadrant": "사분면으로 들어가기",
  "Click, or double tap": "클릭, 또는 두 번 누르기",
  "Show the whole": "전체 보기",
  "Fold the panels": "패널 접기",
  "Edit the command": "명령 고치기",
  "Click the box": "명령 칸 클릭",
  "Back undoes a step. The command draws the same picture in a shell. For a poster, add":
    "뒤로 가기를 누르면 한 단계씩 되돌아갑니다. 명령을 셸에서 실행해도 같은 그림이 나옵니다. 포스터를 만들려면 이렇게 덧붙이세요:",

  Copied: "복사했습니다",
  "Copied. The command reads the input from standard input, so give it that too.": "복사했습니다. 이 명령은 표준 입력을 읽으니 실행할 때 입력도 함께 넣어 주세요.",
  "Copied. An opened file is left out of the link, so send it too.": "복사했습니다. 열어 둔 파일은 링크에 담기지 않으니 따로 보내 주세요.",
  "Copied. The input is too long for a link, and is left out.": "복사했습니다. 입력이 너무 길어 링크에는 담지 않았습니다.",
  "The browser does not let this page use the clipboard.": "브라우저가 클립보드 사용을 허용하지 않습니다.",
  "Browsers let only https pages and localhost use the clipboard, and this page is plain http. Downloads still work.":
    "브라우저는 https 페이지와 localhost에서만 클립보드를 허용하는데, 이 페이지는 http입니다. 내려받기는 그대로 됩니다.",
  "There is no picture yet.": "아직 그림이 없습니다.",
  "This file was changed or moved since it was opened. Open it again.": "파일을 연 뒤에 내용이 바뀌었거나 옮겨졌습니다. 다시 여세요.",
  "this is past the viewer's limit of 64 KiB for a command, or of 64 MiB for its inputs": "명령은 64 KiB, 입력은 64 MiB까지만 됩니다",
  "This browser cannot run the WebAssembly that curvefig needs. Turn it on, or use a newer browser.":
    "이 브라우저에서는 curvefig에 필요한 WebAssembly를 실행할 수 없습니다. 기능을 켜거나 최신 브라우저를 쓰세요.",
  "The page's worker script could not be loaded. Reload the page.": "페이지의 워커 스크립트를 불러오지 못했습니다. 페이지를 새로 고치세요.",
  "The browser cannot show a picture of this size. Choose a smaller one.": "브라우저가 이렇게 큰 그림은 보여 주지 못합니다. 더 작은 크기를 고르세요.",
  "The input is past the limit of 64 MiB. Name the file when you start “curvefig view”.":
    "입력이 한도인 64 MiB를 넘습니다. “curvefig view”를 시작할 때 파일 이름을 적어 주세요.",
  "curvefig has ended. Run “curvefig view” again, and open the address that it prints.":
    "curvefig가 종료되었습니다. “curvefig view”를 다시 실행하고, 출력된 주소를 여세요.",
  "curvefig could not be loaded. Check the connection, and try again.": "curvefig를 불러오지 못했습니다. 연결을 확인하고 다시 시도하세요.",
  "curvefig ran out of memory or failed. Your input is kept; try a smaller figure.":
    "메모리가 부족하거나 오류가 났습니다. 입력은 그대로 있으니 더 작은 그림으로 다시 시도하세요.",
};

/** @type {(use: (storage: Storage) => string | null | void) => string | null | void} A browser may refuse it. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const preferred = [stored((storage) => storage.getItem("curvefig-language")), ...navigator.languages];
export let language = preferred.map((name) => name?.slice(0, 2)).find((name) => name === "ko" || name === "en") ?? "en";

/** @type {(english: string) => string} */
export const t = (english) => (language === "ko" && KOREAN[english]) || english;

/** The texts and attributes of index.html that have a translation, each with its English. */
const phrases = [...document.body.querySelectorAll("*")]
  .flatMap((element) => [...element.childNodes, ...["aria-label", "title", "placeholder"].flatMap((name) => element.getAttributeNode(name) ?? [])])
  .map((node) => ({ node, english: node.nodeValue?.trim() ?? "" }))
  .filter(({ english }) => english in KOREAN);

function show() {
  document.documentElement.lang = language;
  for (const { node, english } of phrases) node.nodeValue = t(english);
}
show();

let switches = 0;

/** Whether the user has chosen a language since the page was opened. */
export const hasSwitched = () => switches > 0;

export function switchLanguage() {
  switches++;
  language = language === "ko" ? "en" : "ko";
  stored((storage) => storage.setItem("curvefig-language", language));
  show();
}

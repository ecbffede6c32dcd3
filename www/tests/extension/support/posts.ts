// Model-written posts, plain enough that any shipped model agrees on them.
export { ABUSIVE, IN_TAMIL, ORDINARY } from "../../support/posts.js";

export const ABUSIVE_HINGLISH = "Chup kar saali randi, besharam kutiya";
export const ORDINARY_HINGLISH = "Kal subah office mein milte hain";
export const ORDINARY_ENGLISH = "The train to Pune leaves at six tomorrow morning";
export const WITH_MARKUP = `=1+1 <img src=x onerror="alert(1)"> </blockquote><script>alert(2)</script>, "साली कुतिया बेशर्म रंडी"`;
